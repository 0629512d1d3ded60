// The five properties of a replay, for every pair of formats. The pipeline is pure, so these need no server.
import 'reflect-metadata';
import { Test } from '@nestjs/testing';
import fc from 'fast-check';
import { Settings } from '../../src/config/settings.js';
import { draftsOf } from '../../src/history/append/drafts.js';
import { postedLog } from '../../src/history/log/posted-log.js';
import { RawJson } from '../../src/json/exact.js';
import { ContentPolicy } from '../../src/replay/policies/content.policy.js';
import { ThinkingPolicy } from '../../src/replay/policies/thinking.policy.js';
import { ToolPolicy } from '../../src/replay/policies/tool.policy.js';
import { TurnPolicy } from '../../src/replay/policies/turn.policy.js';
import { WindowPolicy } from '../../src/replay/policies/window.policy.js';
import { ReplayPipeline } from '../../src/replay/replay.pipeline.js';
import { exchangesOf, faultsOf, messagesOf } from './support/judge.js';
import { FORMATS, listOf, render, systemOf } from './support/render.js';
import { brokenScripts, soundScripts, wordsIn } from './support/scripts.js';

const RUNS = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 40) };

/** The first of each is the one that writes the stored history. */
const MODELS = {
  'openai-chat': [
    'gpt-5',
    'mistral-large-latest',
    'deepseek-reasoner',
    'sonar',
    'anthropic/claude-sonnet-4.5',
    'gemini-3-pro',
  ],
  'openai-responses': ['gpt-5', 'grok-4'],
  anthropic: ['claude-sonnet-4-5'],
  gemini: ['gemini-3-pro', 'gemini-2.5-flash'],
  bedrock: [
    'us.anthropic.claude-sonnet-4-5-v1:0',
    'meta.llama4-maverick',
    'mistral.mistral-large',
    'amazon.nova-pro-v1:0',
  ],
  'ai-sdk': ['claude-sonnet-4-5', 'gpt-5'],
};

let pipeline;
beforeAll(async () => {
  const providers = [ReplayPipeline, WindowPolicy, ToolPolicy, ThinkingPolicy, ContentPolicy, TurnPolicy, Settings];
  pipeline = (await Test.createTestingModule({ providers }).compile()).get(ReplayPipeline);
});

const json = (value) => (value === undefined ? undefined : new RawJson(JSON.stringify(value)));

/** Undefined if the history holds nothing that can be sent, or nothing that fits. */
async function replay({ format, model = MODELS[format][0], system, messages }, options) {
  if (!messages.length) return undefined;
  const log = postedLog(await draftsOf({ format, model, system: json(system), messages: json(messages) }));
  try {
    const { request, ...rest } = pipeline.run(log, options);
    return { ...rest, request: JSON.parse(request.text) };
  } catch (error) {
    if (['nothing_to_replay', 'budget_too_small'].includes(error.code)) return undefined;
    throw error;
  }
}

const holds = (...generatorsAndCheck) => fc.assert(fc.asyncProperty(...generatorsAndCheck), RUNS);

describe.each(FORMATS.flatMap((source) => FORMATS.map((target) => [source, target])))('%s to %s', (source, target) => {
  const stored = (script) => ({ format: source, messages: render(source, script) });
  const targets = fc.record({
    format: fc.constant(target),
    model: fc.constantFrom(...MODELS[target]),
    supersede: fc.constantFrom('repeats', 'all', 'none'),
    unansweredCalls: fc.constantFrom('answer', 'answer', 'drop'),
  });
  const budgets = fc.record(
    {
      maxMessages: fc.integer({ min: 1, max: 12 }),
      maxTokens: fc.integer({ min: 20, max: 4000 }),
      maxToolResultChars: fc.integer({ min: 1, max: 12 }),
    },
    { requiredKeys: [] },
  );

  test('valid: whatever is stored, the request breaks no rule and fits its budget', () =>
    holds(brokenScripts, targets, fc.oneof(fc.constant({}), budgets), async (script, options, budget) => {
      const answer = await replay(stored(script), { ...options, ...budget });
      fc.pre(!!answer);
      expect({ request: answer.request, faults: faultsOf(target, options.model, answer.request) }).toEqual({
        request: answer.request,
        faults: [],
      });
      expect(answer.estimatedTokens).toBeLessThanOrEqual(budget.maxTokens ?? Infinity);
    }));

  test('faithful: a sound history says the same, and in its own format is the same', () =>
    holds(soundScripts, async (script) => {
      const { request, repairs } = await replay(stored(script), { format: target, model: MODELS[target][0] });
      const items = script.flatMap((step) => step.items).filter((item) => !('thought' in item));
      const said = items.flatMap(({ text, image, pdf, args }) => wordsIn([text, image, pdf, args]));
      expect([...new Set(wordsIn(request))].filter((word) => said.includes(word))).toEqual(said);
      const answers = exchangesOf(target, request).map(({ result }) => wordsIn(result.content)[0]);
      expect(answers).toEqual(items.filter((item) => 'result' in item).map(({ text }) => text));
      if (source === target) expect([listOf(request), repairs]).toEqual([stored(script).messages, []]);
    }));

  test('accounted for: a message that loses a word, or is not sent as stored, has a repair', () =>
    holds(brokenScripts, targets, async (script, options) => {
      const { messages } = stored(script);
      const answer = await replay(stored(script), options);
      fc.pre(!!answer);
      const sent = new Set(wordsIn(answer.request));
      const repaired = new Set(answer.repairs.map(({ seq }) => seq));
      const silent = messages.filter(
        (message, index) => !repaired.has(index + 1) && wordsIn(message).some((word) => !sent.has(word)),
      );
      expect(silent).toEqual([]);
      if (source === target && !answer.repairs.length) expect(listOf(answer.request)).toEqual(messages);
    }));

  test('stable: what stands before a reply never changes', () =>
    holds(brokenScripts, brokenScripts, targets, async (earlier, later, options) => {
      // Consecutive Responses items are one turn, so there a reply does not close the calls just before it.
      const pause = source === 'openai-responses' ? [{ role: 'user', items: [{ text: 'Well?' }] }] : [];
      const upToReply = [...earlier, ...pause, { role: 'assistant', key: 'reply', items: [{ text: 'Reply' }] }];
      const before = await replay(stored(upToReply), options);
      const after = await replay(stored([...upToReply, ...later]), options);
      const settled = messagesOf(target, before.request).findLastIndex(({ side }) => side !== 'model') + 1;
      expect(listOf(after.request).slice(0, settled)).toEqual(listOf(before.request).slice(0, settled));
      expect(systemOf(after.request)).toEqual(systemOf(before.request));
    }));

  test('idempotent: a replay of a replay needs no repair', () =>
    holds(brokenScripts, targets, async (script, options) => {
      const first = await replay(stored(script), options);
      fc.pre(!!first);
      const history = {
        format: target,
        model: options.model,
        system: systemOf(first.request),
        messages: listOf(first.request),
      };
      const { request, repairs } = await replay(history, { ...options, supersede: 'none' });
      expect({ request, repairs }).toEqual({ request: first.request, repairs: [] });
    }));
});
