// The three SDKs that do not take the REST body as it is. The examples cover OpenAI's and Anthropic's.
import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
import { GoogleGenAI } from '@google/genai';
import { generateText, simulateReadableStream, streamText } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import http from 'node:http';
import http2 from 'node:http2';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { newTeam } from '../support/api.js';
import { system, user } from '../support/chat.js';
import { picture } from '../support/files.js';
import { all, clientOf, closedUrl, listen } from './support.js';

const [ONE, OTHER] = [await picture(2, 2), await picture(3, 3)];

let api, keep;
beforeEach(async () => {
  api = await newTeam();
  keep = clientOf(api);
});

async function provider(protocol, answer) {
  const bodies = [];
  const server = protocol.createServer(async (request, response) => {
    bodies.push(await json(request));
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
  });
  return { url: await listen(server), bodies };
}

const last = async (threadId) => (await api.messages(threadId)).at(-1);

test("Gemini's SDK sends the system prompt, and parts that were stored in snake_case", async () => {
  const content = { role: 'model', parts: [{ text: 'Leeds' }] };
  const { url, bodies } = await provider(http, { candidates: [{ content, finishReason: 'STOP' }] });
  const own = { parcel_id: null };
  const { threadId, request } = await keep.turn({
    format: 'gemini',
    system: { parts: [{ text: 'Be brief' }] },
    messages: [
      { role: 'user', parts: [{ inline_data: { mime_type: 'image/png', data: ONE }, text: null }] },
      { role: 'model', parts: [{ function_call: { name: 'track', args: own }, thought_signature: 'U0lH' }] },
      { role: 'user', parts: [{ function_response: { name: 'track', response: own } }] },
    ],
  });
  // Left to itself, the SDK looks for a global of Node's that jest's sandbox lacks.
  const httpOptions = { baseUrl: url, fetch };
  const gemini = new GoogleGenAI({ vertexai: false, apiKey: 'mock', httpOptions });
  const response = await gemini.models.generateContent({ model: 'gemini-3-pro', ...request });
  expect(bodies[0].systemInstruction.parts).toEqual([{ text: 'Be brief' }]);
  expect(bodies[0].contents.flatMap(({ parts }) => parts)).toEqual([
    { inlineData: { mimeType: 'image/png', data: ONE } },
    { functionCall: { name: 'track', args: own }, thoughtSignature: 'U0lH' },
    { functionResponse: { name: 'track', response: own } },
  ]);
  await keep.append(threadId, { format: 'gemini', response });
  expect((await last(threadId)).message).toEqual(content);
});

test("Bedrock's SDK sends bytes that were encoded once, and its own come back whole", async () => {
  const own = { source: { bytes: 'not base64' } };
  const image = (bytes) => ({ image: { format: 'png', source: { bytes } } });
  const history = (one, other) => [
    { role: 'user', content: [image(one), { text: 'Where is it?' }] },
    { role: 'assistant', content: [{ toolUse: { toolUseId: 'a', name: 'track', input: own } }] },
    { role: 'user', content: [{ toolResult: { toolUseId: 'a', content: [{ json: own }, image(other)] } }] },
  ];
  const message = {
    role: 'assistant',
    content: [{ reasoningContent: { redactedContent: 'BwgJ' } }, { text: 'Leeds' }],
  };
  const { url, bodies } = await provider(http2, { output: { message }, stopReason: 'end_turn' });
  const credentials = { accessKeyId: 'mock', secretAccessKey: 'mock' };
  const bedrock = new BedrockRuntimeClient({
    endpoint: url,
    region: 'us-east-1',
    credentials,
    defaultsMode: 'standard',
  });
  const ask = ({ request }) => bedrock.send(new ConverseCommand({ modelId: 'anthropic.claude', ...request }));

  const messages = history(
    new Uint8Array([0, ...Buffer.from(ONE, 'base64')]).subarray(1),
    Buffer.from(OTHER, 'base64'),
  );
  const first = await keep.turn({ format: 'bedrock', messages });
  await keep.append(first.threadId, { format: 'bedrock', response: await ask(first) });
  const thanks = { role: 'user', content: [{ text: 'Thanks' }] };
  await ask(await keep.turn({ threadId: first.threadId, format: 'bedrock', messages: [thanks] }));
  bedrock.destroy();

  const expected = [...history(ONE, OTHER), message, thanks];
  expect(bodies[1].messages).toEqual(expected);
  expect((await api.messages(first.threadId)).map((row) => row.message)).toEqual(expected);
});

describe('the AI SDK', () => {
  const finish = {
    finishReason: { unified: 'stop' },
    usage: { inputTokens: { total: 7 }, outputTokens: { total: 2 } },
  };

  test('takes system notes and tagged URLs, and its result can be appended', async () => {
    const url = new URL('/label.pdf', await closedUrl());
    const file = { type: 'file', mediaType: 'application/pdf', data: { type: 'url', url } };
    const model = new MockLanguageModelV4({
      modelId: 'mock-1',
      supportedUrls: { '*/*': [/./] },
      doGenerate: { content: [{ type: 'text', text: 'Leeds' }], warnings: [], ...finish },
    });
    const messages = [user([file]), system('Be brief'), user('Where is it?')];
    const { threadId, request } = await keep.turn({ format: 'ai-sdk', messages });
    await keep.append(threadId, { format: 'ai-sdk', response: await generateText({ model, ...request }) });
    const [{ prompt }] = model.doGenerateCalls;
    expect(String(prompt[0].content[0].data.url)).toBe(url.href);
    expect(JSON.stringify(prompt)).toMatch('Be brief');
    expect(await last(threadId)).toMatchObject({
      model: 'mock-1',
      stopReason: 'stop',
      usage: { totalTokens: 9 },
      message: { role: 'assistant', content: [{ type: 'text', text: 'Leeds' }] },
    });
  });

  test("stores a Zod tool set, which comes back for itself and for Gemini's SDK", async () => {
    const tools = { track: { description: 'Finds', inputSchema: z.object({ parcel_id: z.string() }), execute() {} } };
    const schema = { type: 'object', properties: { parcel_id: { type: 'string' } }, required: ['parcel_id'] };
    const { threadId, request } = await keep.turn({ format: 'ai-sdk', tools, messages: [user('Where is it?')] });
    const model = new MockLanguageModelV4({ doGenerate: { content: [], warnings: [], ...finish } });
    await generateText({ model, ...request });
    expect(model.doGenerateCalls[0].tools).toMatchObject([
      { name: 'track', description: 'Finds', inputSchema: schema },
    ]);

    const { url, bodies } = await provider(http, { candidates: [] });
    const { models } = new GoogleGenAI({ vertexai: false, apiKey: 'mock', httpOptions: { baseUrl: url, fetch } });
    await models.generateContent({
      model: 'gemini-3-pro',
      ...(await keep.replay(threadId, { format: 'gemini' })).request,
    });
    expect(bodies[0].tools).toMatchObject([
      { functionDeclarations: [{ name: 'track', parametersJsonSchema: schema }] },
    ]);
  });

  test.each([
    ['its end', { type: 'finish', ...finish }, { status: 'completed', error: null }],
    ['an error', { type: 'error', error: new Error('Overloaded') }, { status: 'failed', error: 'Overloaded' }],
  ])('has its stream recorded, up to %s', async (_, closing, outcome) => {
    const chunks = [
      { type: 'text-start', id: 't' },
      { type: 'text-delta', id: 't', delta: 'Leeds' },
      { type: 'text-end', id: 't' },
      closing,
    ];
    const model = new MockLanguageModelV4({ doStream: { stream: simulateReadableStream({ chunks }) } });
    const { threadId, request } = await keep.turn({ format: 'ai-sdk', messages: [user('Where is it?')] });
    const reply = await keep.startReply('s', { threadId, format: 'ai-sdk' });
    await all(reply.record((abortSignal) => streamText({ model, abortSignal, onError() {}, ...request }).fullStream));
    expect(reply.chatObject).toMatchObject(outcome);
    expect(JSON.stringify((await last(threadId)).message)).toMatch('Leeds');
  });
});
