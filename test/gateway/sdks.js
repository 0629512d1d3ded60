// The providers' own SDKs, each with an explicit base URL and key. `send` resolves to the text of the answer.
import Anthropic from '@anthropic-ai/sdk';
import { BedrockRuntimeClient, ConverseCommand, ConverseStreamCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { NodeHttpHandler } from '@smithy/node-http-handler';
import OpenAI from 'openai';

export const PROVIDER_KEY = 'sk-of-the-provider';

async function joined(events, textOf) {
  let text = '';
  for await (const event of events) text += textOf(event) ?? '';
  return text;
}

/** The dispatcher that Google's SDK adds looks for a global, which jest hides. */
const plainFetch = (url, init) => fetch(url, { ...init, dispatcher: undefined });

const openai = (url, defaultHeaders) => new OpenAI({ baseURL: `${url}/v1`, apiKey: PROVIDER_KEY, defaultHeaders });

export function bedrockClient(endpoint, headers, options) {
  const client = new BedrockRuntimeClient({
    endpoint,
    region: 'eu-west-2',
    defaultsMode: 'legacy',
    credentials: { accessKeyId: 'unused', secretAccessKey: 'unused' },
    token: { token: PROVIDER_KEY },
    authSchemePreference: ['httpBearerAuth'],
    requestHandler: new NodeHttpHandler(),
    ...options,
  });
  const addHeaders = (next) => (call) => {
    Object.assign(call.request.headers, headers);
    return next(call);
  };
  client.middlewareStack.add(addHeaders, { step: 'build' });
  return client;
}

export const SDKS = {
  'openai-chat': {
    model: 'gpt-5',
    async send(url, headers, messages, stream) {
      const answer = await openai(url, headers).chat.completions.create({ model: this.model, messages, stream });
      return stream ? joined(answer, ({ choices }) => choices[0].delta.content) : answer.choices[0].message.content;
    },
  },
  'openai-responses': {
    model: 'gpt-5',
    async send(url, headers, input, stream) {
      const answer = await openai(url, headers).responses.create({ model: this.model, input, stream });
      return stream ? joined(answer, ({ delta }) => delta) : answer.output_text;
    },
  },
  anthropic: {
    model: 'claude-opus-4-8',
    async send(baseURL, defaultHeaders, messages, stream) {
      const client = new Anthropic({ baseURL, apiKey: PROVIDER_KEY, defaultHeaders });
      const answer = await client.messages.create({ model: this.model, max_tokens: 99, messages, stream });
      return stream ? joined(answer, ({ delta }) => delta?.text) : answer.content[0].text;
    },
  },
  gemini: {
    model: 'gemini-3-pro',
    async send(baseUrl, headers, contents, stream) {
      const { models } = new GoogleGenAI({
        vertexai: false,
        apiKey: PROVIDER_KEY,
        httpOptions: { baseUrl, headers, fetch: plainFetch },
      });
      const request = { model: this.model, contents };
      if (stream) return joined(await models.generateContentStream(request), ({ text }) => text);
      return (await models.generateContent(request)).text;
    },
  },
  bedrock: {
    model: 'eu.anthropic.claude-sonnet-4-5-20250929-v1:0',
    async send(url, headers, messages, stream) {
      const Command = stream ? ConverseStreamCommand : ConverseCommand;
      const answer = await bedrockClient(url, headers).send(new Command({ modelId: this.model, messages }));
      if (stream) return joined(answer.stream, ({ contentBlockDelta }) => contentBlockDelta?.delta.text);
      return answer.output.message.content[0].text;
    },
  },
};
