// A chat that stays within a budget: whenever it outgrows it, the model sums up the older messages.
import Anthropic from '@anthropic-ai/sdk';
import { connect } from './support/connect.js';
import { providerOptions } from './support/providers.js';

const keep = await connect();
const anthropic = new Anthropic(await providerOptions());
const target = { format: 'anthropic', model: 'claude-sonnet-4-6' };
const ask = (request) => anthropic.messages.create({ model: target.model, max_tokens: 1024, ...request });

// Tiny, so that a few lines are enough.
const BUDGET_TOKENS = 60;
const KEEP_TOKENS = 20;

async function compact(id) {
  const { throughSeq, revision, request } = await keep.planCompaction(id, { ...target, keepTokens: KEEP_TOKENS });
  const instruction = { role: 'user', content: 'Sum up our conversation in two sentences.' };
  const { content } = await ask({ ...request, messages: [...request.messages, instruction] });
  const summary = content.find((block) => block.type === 'text').text;
  const body = { throughSeq, summary, madeOnRevision: revision };
  await keep.post('/v1/threads/{id}/compactions', { params: { path: { id } }, body });
  console.log(`Messages up to ${throughSeq} are now: ${summary}`);
}

const { id } = await keep.post('/v1/threads');

for (const content of [
  'I am moving to York.',
  'The van comes on Friday.',
  'I have a piano.',
  'And a cat.',
  'What first?',
]) {
  let replay = await keep.turn({ threadId: id, userId: 'user-1', ...target, messages: [{ role: 'user', content }] });
  if (replay.estimatedTokens > BUDGET_TOKENS) {
    await compact(id);
    replay = await keep.replay(id, target);
  }
  console.log(`Sending ${replay.request.messages.length} message(s), about ${replay.estimatedTokens} tokens.`);
  await keep.append(id, { ...target, response: await ask(replay.request), madeOnRevision: replay.revision });
}
