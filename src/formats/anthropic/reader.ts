import { asObject, asObjects, asString, omit, type Json, type JsonObject } from '../../json/json.js';
import { cleanMime, inline, locateUrl, privateFile, type Located } from '../media.js';
import type { ContentPart, OpaquePart, Origin, Part, Reading } from '../message.js';
import {
  expectObject,
  expectRole,
  expectString,
  Notes,
  opaque,
  optionalId,
  optionalString,
  readArguments,
  readCacheControl,
  readContent,
  roleByParts,
} from '../reading.js';
import { SYSTEM_SETTINGS, tidy } from './fields.js';

const ROLES = { user: 'user', assistant: 'assistant', system: 'system' } as const;
/** Only a system message may hold these blocks. */
const TOOL_CHANGE = /^tool_(addition|removal)$/;
const CARRIED = ['type', 'text', 'id', 'name', 'input', 'tool_use_id', 'content', 'is_error', 'source', 'title'];

const from = (block: JsonObject): Origin => ({ format: 'anthropic', block });

export function read(message: JsonObject): Reading {
  const role = expectRole(message.role, ROLES);
  const notes = new Notes();
  const extra = Object.keys(omit(message, 'role', 'content', ...(role === 'system' ? SYSTEM_SETTINGS : [])));
  if (extra.length) notes.flag(`a ${role} message may not hold ${extra.join(', ')}`);
  const parts = readContent(message.content, '.content', (block) =>
    role !== 'system' && TOOL_CHANGE.test(expectString(block, 'type'))
      ? opaque(from(block), 'tool change', { purpose: 'misplaced' })
      : readBlock(tidy(block, role, notes), notes),
  );
  if (role === 'system') return readNote(omit(message, ...extra), parts, notes);
  return { role: roleByParts(role, parts), parts, ...notes.found };
}

/** A system message in the list. If it sets `output_config` it needs no content, so that setting stands as its part. */
function readNote(envelope: JsonObject, content: Part[], notes: Notes): Reading {
  notes.unread(envelope, ['role', 'content']);
  const { output_config } = envelope;
  const onlySets = Object.keys(asObject(output_config)).length > 0 && (!content.length || envelope.content === '');
  const parts = onlySets ? [opaque(from({ output_config }), 'output_config')] : content;
  return { role: 'system', parts, envelope, ...notes.found };
}

export function readSystem(system: Json): Reading {
  const notes = new Notes();
  const parts = system === '' ? [] : readContent(system, '', (block) => readInner(tidy(block, 'system', notes), notes));
  return { role: 'system', parts, ...notes.found };
}

function readBlock(block: JsonObject, notes: Notes): Part {
  const base = { origin: from(block), cache: readCacheControl(block) };
  switch (block.type) {
    case 'tool_use':
      notes.unread(block, [...CARRIED, 'caller']);
      return {
        kind: 'call',
        id: optionalId(block, 'id', notes),
        name: optionalString(block, 'name') ?? '',
        args: readArguments(block.input),
        ...base,
      };
    case 'tool_result':
      notes.unread(block, CARRIED);
      return {
        kind: 'result',
        id: optionalId(block, 'tool_use_id', notes),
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

function readSource(source: JsonObject): Located {
  const mime = cleanMime(asString(source.media_type));
  switch (source.type) {
    case 'base64':
      return inline(asString(source.data) ?? '', asString(source.media_type));
    case 'text':
      return { source: 'text', value: asString(source.data) ?? '', mime };
    case 'content':
      return { source: 'text', value: wordsOf(source.content), mime: 'text/plain' };
    case 'url':
      // A data URL has no place here.
      return { ...locateUrl(asString(source.url) ?? ''), untidy: true };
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
