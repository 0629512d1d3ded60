// Reads a conversation that another system wrote: one line of an import, or one item of its array.
import { createHash } from 'node:crypto';
import { storable } from '../../database/columns.js';
import type { FormatName } from '../../formats/message.js';
import { FormatError } from '../../formats/reading.js';
import { DEFAULT_FORMAT, FORMATS } from '../../formats/registry.js';
import type { Usage } from '../../formats/usage.js';
import { fieldsOf } from '../../http/fields.js';
import { readInput } from '../../http/input.js';
import { LIMITS } from '../../http/limits.js';
import { parseExact, stringify } from '../../json/exact.js';
import { asObject, asObjects, isArray, omit, type Json, type JsonObject } from '../../json/json.js';
import { at, draftsOf, type Draft } from '../append/drafts.js';
import type { ThreadInput } from '../threads/threads.dto.js';
import { readToolSet, type ToolSet } from '../tools/tool-set.js';
import { usageColumns } from '../usage/token-counts.js';
import type { Line } from './line-reader.js';
import { noConversation } from './other-files.js';
import { fromShareGpt } from './share-gpt.js';
import { readTime } from './times.js';
import { PlainLine } from './transfer.dto.js';

export interface Conversation {
  id: string;
  thread: ThreadInput;
  createdAt?: Date;
  drafts: Draft[];
  tools?: ToolSet;
  /** The fields that were left out. */
  ignored: string[];
}

export async function readPlainLine(line: Line): Promise<Conversation> {
  const { value, text, unread } = withMessages(line);
  const ignored = new Set(Object.keys(value).filter((key) => !fieldsOf(PlainLine)?.has(key)));
  // Data sets often number their rows.
  const numbered = Number.isSafeInteger(value.id) ? { id: JSON.stringify(value.id) } : {};
  const known = { ...omit(value, ...ignored), ...numbered };
  const { id, userId, metadata, tools: toolsText, ...history } = readInput(PlainLine, known, text);
  const drafts = await draftsOf(history);
  const messages = asObjects(value.messages);

  /** Files use these names for all sorts of things, so a value that cannot be read stops nothing. */
  const optional = <T>(field: string, read: (given: Json) => T | undefined): T | undefined => {
    const found = read(value[field]);
    if (found !== undefined || value[field] === null) ignored.delete(field);
    return found;
  };
  const tools = toolsText && readableTools(history.format ?? DEFAULT_FORMAT, toolsText.text);
  if (toolsText && !tools) ignored.add('tools');
  const title = optional('title', readTitle);
  const dates = optional('dates', (given) => readDates(given, messages.length));
  const createdAt = optional('createdAt', readTime) ?? dates?.[0];

  // The drafts of the messages come last, after that of `system`.
  for (const [index, { row }] of drafts.entries()) {
    const place = index - (drafts.length - messages.length);
    row.createdAt = dates?.[Math.max(place, 0)];
    const usage = row.role === 'assistant' && readAnyUsage(messages[place]?.usage);
    if (usage) Object.assign(row, usageColumns(usage));
  }
  // The line's own usage is a total, so it would count twice beside its messages'.
  const lastReply = drafts.findLast(({ row }) => row.role === 'assistant');
  if (lastReply && drafts.every(({ row }) => row.inputTokens === null)) {
    const usage = optional('usage', readAnyUsage);
    if (usage) Object.assign(lastReply.row, usageColumns(usage));
  }

  return {
    // Without an id, the line's own digest lets a second run find what the first one stored.
    id: id ?? `import-${digestOf(line.text)}`,
    thread: { userId, metadata, title, autoTitle: !title },
    createdAt,
    drafts,
    tools,
    ignored: [...ignored, ...unread],
  };
}

/** The line as it is or, if it is ShareGPT's, with `messages` in place of `conversations`. */
function withMessages(line: Line): Line & { unread: string[] } {
  const { messages, conversations } = line.value;
  if (messages != null) return { ...line, unread: [] };
  if (conversations == null) throw noConversation(line.value);
  const exact = asObject(parseExact(line.text));
  const converted = at('conversations', () => fromShareGpt(exact.conversations));
  const text = stringify({ ...omit(exact, 'conversations'), messages: converted.messages });
  const unread = converted.unread.map((field) => `conversations[].${field}`);
  return { text, value: JSON.parse(text) as JsonObject, unread };
}

/** The same for a line that another JSON writer has spaced or escaped in its own way. */
const digestOf = (text: string) =>
  createHash('sha256')
    .update(stringify(parseExact(text)))
    .digest('hex')
    .slice(0, 32);

function readableTools(format: FormatName, text: string): ToolSet | undefined {
  try {
    return readToolSet(format, text);
  } catch (error) {
    if (error instanceof FormatError) return undefined;
    throw error;
  }
}

function readTitle(given: Json): string | undefined {
  const title = typeof given === 'string' ? given.trim() : '';
  return title && title.length <= LIMITS.titleLength ? storable(title) : undefined;
}

/** A null takes the date before it or, at the start, the first that there is. */
function readDates(given: Json, count: number): Date[] | undefined {
  if (!isArray(given) || given.length !== count) return undefined;
  const times = given.map((date) => (date === null ? null : readTime(date)));
  const first = times.find(Boolean);
  if (!first || times.includes(undefined)) return undefined;
  let latest = first;
  return times.map((time) => (latest = time ?? latest));
}

/** A usage object in any provider's spelling: the reader that finds the most tokens in it knows it best. */
function readAnyUsage(usage: Json): Usage | undefined {
  if (usage == null) return undefined;
  const total = ({ inputTokens, outputTokens }: Usage) => inputTokens + outputTokens;
  return Object.values(FORMATS)
    .flatMap((format) => format.readReply({ usage, usageMetadata: usage }).usage ?? [])
    .filter(total)
    .sort((a, b) => total(b) - total(a))[0];
}
