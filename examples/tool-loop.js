// A tool loop that begins with GPT and is finished by Claude. Each sees the thread and its tools in its own format.
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { connect } from './support/connect.js';
import { providerOptions } from './support/providers.js';

const keep = await connect();
const options = await providerOptions();
const [openai, anthropic] = [new OpenAI(options), new Anthropic(options)];

const TOOLS = {
  locate: ({ parcel }) => `${parcel} is in Leeds.`,
  estimate_arrival: ({ parcel }) => `${parcel} arrives on Friday.`,
};
const parameters = { type: 'object', properties: { parcel: { type: 'string' } }, required: ['parcel'] };

async function askGpt(threadId) {
  const model = 'gpt-5';
  const { request } = await keep.replay(threadId, { format: 'openai-chat', model });
  const response = await openai.chat.completions.create({ model, ...request });
  await keep.append(threadId, { format: 'openai-chat', response });
  return { model, text: response.choices[0].message.content };
}

async function askClaude(threadId) {
  const model = 'claude-sonnet-4-6';
  const { request } = await keep.replay(threadId, { format: 'anthropic', model });
  const response = await anthropic.messages.create({ model, max_tokens: 1024, ...request });
  await keep.append(threadId, { format: 'anthropic', response });
  return { model, text: response.content.find((block) => block.type === 'text')?.text };
}

const { threadId } = await keep.turn({
  userId: 'user-1',
  tools: Object.keys(TOOLS).map((name) => ({ type: 'function', function: { name, parameters } })),
  messages: [{ role: 'user', content: 'Where is P-17, and when will it come?' }],
});

for (let ask = askGpt; ; ask = askClaude) {
  const { model, text } = await ask(threadId);
  if (text) console.log(`${model}: ${text}`);
  // Calls come in one shape, whoever made them, and their results may be stored in any format.
  const { pendingToolCalls } = await keep.replay(threadId);
  if (!pendingToolCalls.length) break;
  for (const { id, name, arguments: input } of pendingToolCalls) {
    console.log(`${model} calls ${name}`);
    await keep.append(threadId, { messages: [{ role: 'tool', tool_call_id: id, content: TOOLS[name](input) }] });
  }
}
