// Measures the token estimate against the o200k tokenizer. Build first.
//
//   node scripts/measure-tokens.js TRAFFIC_FOLDER
//
// The folder has FORMAT.jsonl files with lines of {request, response}, and agent-transcripts.jsonl with {messages}.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import fs from 'node:fs';
import path from 'node:path';
import { plainTextOf } from '../dist/src/formats/media.js';
import { textPart } from '../dist/src/formats/message.js';
import { readStored } from '../dist/src/formats/read.js';
import { asText } from '../dist/src/formats/reading.js';
import { FORMATS } from '../dist/src/formats/registry.js';
import { estimateTokens } from '../dist/src/formats/tokens.js';
import { compilerMessages, PROSE } from '../test/support/prose.js';

const [LOWEST_RATIO, SHARE] = [0.9, 0.99];
/** What a chat template puts around a message: its role and three markers. */
const FRAME_TOKENS = 4;

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: node scripts/measure-tokens.js TRAFFIC_FOLDER');
  process.exit(2);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** No tokenizer can price media or encrypted data, so both sides go without them. */
function readable(part) {
  if (part.kind === 'media') return plainTextOf(part) ? [textPart(plainTextOf(part))] : [];
  if (part.kind === 'result') return [{ ...part, content: part.content.flatMap(readable) }];
  if (part.kind !== 'opaque') return [{ ...part, seal: undefined }];
  const block = JSON.parse(asText(part.origin.block).replace(/"(data:[^,"]*;base64,)?[\w+/=-]{200,}"/g, '""'));
  return [{ ...part, origin: { block } }];
}

function textsOf(part) {
  if (part.kind === 'call') return [part.name, asText(part.args)];
  if (part.kind === 'result') return part.content.flatMap(textsOf);
  return [part.kind === 'opaque' ? asText(part.origin.block) : part.text];
}

/** A thread is a list of messages, and a message is a list of parts. */
function ratioOf(thread) {
  const messages = thread.map((parts) => parts.flatMap(readable));
  const texts = messages.flat().flatMap(textsOf);
  const real = sum(texts.map((text) => countTokens(text, { disallowedSpecial: new Set() })));
  return sum(messages.map(estimateTokens)) / (real + FRAME_TOKENS * messages.length);
}

function recorded(file, format) {
  const { listField, systemField, readReply } = FORMATS[format];
  const partsOf = (value, isPrompt) =>
    readStored(format, JSON.stringify(value), isPrompt).flatMap(({ parts }) => parts);
  const lines = fs.readFileSync(path.join(folder, `${file}.jsonl`), 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => {
    const record = JSON.parse(line);
    const { [listField]: messages, [systemField]: system } = record.request ?? record;
    const all = [...messages, ...readReply(record.response ?? {}).messages].map((message) => partsOf(message, false));
    return system ? [partsOf(system, true), ...all] : all;
  });
}

const asThreads = (texts) => texts.map((text) => [[textPart(text)]]);

const GROUPS = {
  'Recorded traffic': {
    ...Object.fromEntries(
      ['openai-chat', 'openai-responses', 'anthropic', 'gemini', 'bedrock'].map((name) => [name, recorded(name, name)]),
    ),
    'agent transcripts': recorded('agent-transcripts', 'openai-chat'),
  },
  'Chinese and Japanese': {
    ...Object.fromEntries(
      ['zh-cn', 'zh-tw', 'ja'].map((name) => [`compiler, ${name}`, asThreads(compilerMessages(name))]),
    ),
    prose: asThreads(['Simplified Chinese', 'Traditional Chinese', 'Japanese'].flatMap((name) => PROSE[name])),
  },
};

const shareWithin = (ratios) => ratios.filter((ratio) => ratio >= LOWEST_RATIO).length / ratios.length;

function distribution(ratios) {
  const sorted = ratios.toSorted((a, b) => a - b);
  const at = (share) => Number(sorted[Math.floor(share * (sorted.length - 1))].toFixed(2));
  const points = { min: at(0), p1: at(0.01), median: at(0.5), p99: at(0.99), max: at(1) };
  return { threads: ratios.length, ...points, '% within': Number((shareWithin(ratios) * 100).toFixed(1)) };
}

for (const [group, sets] of Object.entries(GROUPS)) {
  const rows = Object.entries(sets).map(([name, threads]) => [name, threads.map(ratioOf)]);
  const all = rows.flatMap(([, ratios]) => ratios);
  console.log(`${group}: estimate / real. "Within" is at least ${LOWEST_RATIO}.`);
  console.table(Object.fromEntries([...rows, ['all', all]].map(([name, ratios]) => [name, distribution(ratios)])));
  if (shareWithin(all) >= SHARE) continue;
  console.error(`${group}: fewer than ${SHARE * 100}% of threads are within the bound.`);
  process.exitCode = 1;
}
