import { asObjects, asString, omit, type Json, type JsonObject } from '../../json/json.js';
import { cleanMime, locate, privateFile } from '../media.js';
import type { ContentPart, MediaPart, OpaquePart, Origin, Part, Reading, Role } from '../message.js';
import {
  expectObject,
  expectRole,
  expectString,
  Notes,
  opaque,
  optionalString,
  readArguments,
  readCacheControl,
  readContent,
  roleByParts,
} from '../reading.js';

const ROLES = { user: 'user', assistant: 'assistant', system: 'system' } as const;
const STRICT_BLOCK = /^(text|tool_use|tool_result|thinking|redacted_thinking)$/;
const NULLABLE = ['cache_control', 'citations', 'toolset_name'];
const CARRIED = ['type', 'text', 'id', 'name', 'input', 'tool_use_id', 'content', 'is_error', 'source', 'title'];

const from = (block: JsonObject): Origin => ({ format: 'anthropic', block });

export function read(message: JsonObject): Reading {
  const role = expectRole(message.role, ROLES);
  const notes = new Notes();
  const extra = Object.keys(omit(message, 'role', 'content'));
  if (extra.length) notes.flag(`a message holds only role and content, not ${extra.join(', ')}`);
  const parts = readContent(message.content, '.content', (block) => readBlock(tidy(block, role, notes), notes));
  return { role: roleByParts(role, parts), parts, ...notes.found };
}

export function readSystem(system: Json): Reading {
  const notes = new Notes();
  const parts = system === '' ? [] : readContent(system, '', (block) => readInner(tidy(block, 'system', notes), notes));
  return { role: 'system', parts, ...notes.found };
}

/** Takes out what SDK serialisers add and the API refuses. */
function tidy(block: JsonObject, role: Role, notes: Notes): JsonObject {
  const type = expectString(block, 'type');
  if (!STRICT_BLOCK.test(type)) return block;
  const refused = Object.keys(block).filter(
    (key) =>
      (block[key] === null && !NULLABLE.includes(key)) ||
      key === 'parsed_output' ||
      (key === 'citations' && role === 'user' && asObjects(block.citations).length > 0) ||
      (key === 'cache_control' && type.endsWith('thinking')),
  );
  if (!refused.length) return block;
  notes.flag(`a ${type} block may not hold ${refused.join(', ')}`);
  return omit(block, ...refused);
}

function readBlock(block: JsonObject, notes: Notes): Part {
  const base = { origin: from(block), cache: readCacheControl(block) };
  switch (block.type) {
    case 'tool_use':
      notes.unread(block, [...CARRIED, 'caller']);
      return {
        kind: 'call',
        id: optionalString(block, 'id'),
        name: optionalString(block, 'name') ?? '',
        args: readArguments(block.input),
        ...base,
      };
    case 'tool_result':
      notes.unread(block, CARRIED);
      return {
        kind: 'result',
        id: optionalString(block, 'tool_use_id'),
        content: readContent(block.content, '.content', (inner) => readInner(tidy(inner, 'tool', notes), notes)),
        error: block.is_error === true,
        running: block.status === 'running',
        ...base,
      };
    case 'thinking': {
      const text = optionalString(block, 'thinking') ?? '';
      return { kind: 'thinking', text, seal: optionalString(block, 'signature'), portable: true, ...base };
    }
    case 'redacted_thinking':
      return { kind: 'thinking', text: '', seal: asString(block.data), redacted: true, portable: true, ...base };
    default:
      return readInner(block, notes);
  }
}

/** The blocks that a tool result or a system prompt may hold too. */
function readInner(block: JsonObject, notes: Notes): ContentPart {
  const type = expectString(block, 'type');
  const base = { origin: from(block), cache: readCacheControl(block) };
  if (type !== 'text' && type !== 'image' && type !== 'document') {
    return opaque(base.origin, type, { ...base, ...meaningOf(type, block) });
  }
  notes.unread(block, CARRIED);
  if (type === 'text') return { kind: 'text', text: expectString(block, 'text'), ...base };
  return { kind: 'media', type, name: asString(block.title), ...readSource(expectObject(block, 'source')), ...base };
}

function readSource(source: JsonObject): Pick<MediaPart, 'source' | 'value' | 'mime'> {
  const mime = cleanMime(asString(source.media_type));
  switch (source.type) {
    case 'base64':
      return { source: 'data', value: asString(source.data) ?? '', mime };
    case 'text':
      return { source: 'text', value: asString(source.data) ?? '', mime };
    case 'content':
      return { source: 'text', value: wordsOf(source.content), mime: 'text/plain' };
    case 'url':
      return locate(asString(source.url) ?? '');
    default:
      return privateFile(asString(source.file_id));
  }
}

function meaningOf(type: string, block: JsonObject): Partial<OpaquePart> {
  if (type.endsWith('_tool_use')) return { purpose: 'server-call', ref: asString(block.id) };
  if (type.endsWith('_tool_result')) return { purpose: 'server-result', ref: asString(block.tool_use_id) };
  if (type === 'search_result') return { fallback: wordsOf([{ text: block.title }, ...asObjects(block.content)]) };
  if (type !== 'compaction') return {};
  return { fallback: asString(block.content), purpose: block.signature ? 'signed-summary' : undefined };
}

const wordsOf = (content: Json): string =>
  asString(content) ??
  asObjects(content)
    .flatMap((block) => asString(block.text) ?? [])
    .join('\n');
