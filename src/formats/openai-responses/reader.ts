import { asObject, asObjects, asString, isArray, isObject, type Json, type JsonObject } from '../../json/json.js';
import { locateData, locateUrl, mimeOfName, PDF, privateFile, typeOfMime } from '../media.js';
import {
  textPart,
  type ContentPart,
  type OpaquePart,
  type Origin,
  type Part,
  type Reading,
  type Role,
} from '../message.js';
import {
  asText,
  expectRole,
  expectString,
  FormatError,
  Notes,
  opaque,
  optionalId,
  optionalString,
  readContent,
} from '../reading.js';

const ROLES = { system: 'system', developer: 'system', user: 'user', assistant: 'assistant' } as const;
const CARRIED = ['type', 'id', 'status', 'role', 'content', 'call_id', 'name', 'arguments', 'input', 'output'];

const ID_PREFIXES = new Map([
  ['message', 'msg'],
  ['reasoning', 'rs'],
  ['function_call', 'fc'],
  ['function_call_output', 'fc'],
  ['custom_tool_call', 'ctc'],
]);

/** Tools that OpenAI defines and the caller runs. */
const BUILT_IN = /^(computer|local_shell|shell|apply_patch|tool_search)_(?:call|(?:call_)?(output))$/;

/** The ids of messages and reasoning. */
const NEVER_A_CALL = /^(msg|rs)_/;

const from = (block: JsonObject): Origin => ({ format: 'openai-responses', block });

export function read(item: JsonObject): Reading {
  const type = optionalString(item, 'type') ?? (item.role == null && item.id ? 'item_reference' : 'message');
  const notes = new Notes();
  const role = type === 'message' || item.role != null ? expectRole(item.role, ROLES) : undefined;
  const parts =
    type === 'message'
      ? readContent(item.content, '.content', (block) => readBlock(block, role, notes))
      : [readItem(type, item, notes)];
  if (parts[0]?.kind !== 'thinking' && parts[0]?.origin?.block !== item) notes.unread(item, CARRIED);
  const id = asString(item.id);
  const wellNamed = !id || (/^[\w-]+$/.test(id) && id.startsWith(ID_PREFIXES.get(type) ?? ''));
  return {
    role: role ?? (parts[0]?.kind === 'result' ? 'tool' : 'assistant'),
    parts,
    envelope: item,
    item: { id, wellNamed, isOutput: !role && type.endsWith('_output') },
    ...notes.found,
  };
}

function readItem(type: string, item: JsonObject, notes: Notes): Part {
  const origin = from(item);
  switch (type) {
    case 'function_call':
    case 'custom_tool_call': {
      const args = type === 'function_call' ? item.arguments : item.input;
      if (typeof args !== 'string') notes.flag('arguments must be a string');
      notes.unread(item, CARRIED);
      const name = optionalString(item, 'name') ?? '';
      return {
        kind: 'call',
        id: optionalId(item, 'call_id', notes),
        name,
        args: asText(args ?? '{}'),
        async: item.async === true,
        unfinished: item.status === 'incomplete',
        origin,
      };
    }
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const content = readOutput(item.output, notes);
      return { kind: 'result', id: optionalId(item, 'call_id', notes), content, error: false, origin };
    }
    case 'reasoning': {
      if (!isArray(item.summary)) notes.flag('a reasoning item needs a summary list');
      const words = [...asObjects(item.summary), ...asObjects(item.content)].map((piece) => asString(piece.text));
      // Readable content serves where there is no encrypted form: either lets the item be sent back.
      const seal = asString(item.encrypted_content) || (asObjects(item.content).length ? 'content' : undefined);
      return { kind: 'thinking', text: words.join('\n'), seal, origin };
    }
    case 'image_generation_call': {
      if (typeof item.result !== 'string') return opaque(origin, type);
      const picture = locateData(item.result, `image/${asString(item.output_format) ?? 'png'}`);
      return { kind: 'media', type: 'image', ...picture, isItem: true, origin };
    }
    default:
      return readBuiltIn(type, item) ?? opaque(origin, type, hiddenCallIn(type, item));
  }
}

/** A reference may stand for a call, and so may an item of an unknown type that has a `call_id`. */
function hiddenCallIn(type: string, item: JsonObject): Partial<OpaquePart> | undefined {
  if (type === 'item_reference')
    return NEVER_A_CALL.test(asString(item.id) ?? '') ? undefined : { purpose: 'hidden-call' };
  const ref = asString(item.call_id);
  return ref && !type.endsWith('_output') ? { purpose: 'hidden-call', ref } : undefined;
}

function readBuiltIn(type: string, item: JsonObject): Part | undefined {
  const [, builtIn, isOutput] = BUILT_IN.exec(type) ?? [];
  const id = asString(item.call_id);
  if (!builtIn || !id || (builtIn === 'tool_search' && item.execution !== 'client')) return undefined;
  const base = { id, builtIn, origin: from(item) };
  if (isOutput) {
    const output = asObject(item.output);
    const isScreenshot = output.type === 'computer_screenshot' && typeof output.image_url === 'string';
    const content = isScreenshot ? readBlock(output, 'tool', new Notes()) : opaque(base.origin, type);
    return { kind: 'result', content: [content], error: false, ...base };
  }
  return {
    kind: 'call',
    name: builtIn,
    args: asObject(item.action ?? item.operation ?? item.arguments),
    unfinished: item.status === 'incomplete',
    ...base,
  };
}

function readOutput(output: Json, notes: Notes): ContentPart[] {
  const isBlock = (value: Json) => isObject(value) && !!asString(value.type)?.startsWith('input_');
  if (typeof output === 'string' || (isArray(output) && output.every(isBlock))) {
    return readContent(output, '.output', (block) => readBlock(block, 'tool', notes));
  }
  notes.flag('an output must be a string or a list of input parts');
  return [textPart(asText(output ?? ''))];
}

function readBlock(block: JsonObject, role: Role | undefined, notes: Notes): ContentPart {
  const type = expectString(block, 'type');
  const origin = from(block);
  switch (type) {
    case 'text':
    case 'input_text':
    case 'output_text': {
      const text = expectString(block, 'text');
      const wanted = role === 'assistant' ? 'output_text' : 'input_text';
      notes.unread(block, ['type', 'text']);
      if (type === wanted) return { kind: 'text', text, origin };
      notes.flag(`${role} text must be of type ${wanted}`);
      return textPart(text);
    }
    case 'computer_screenshot':
    case 'input_image': {
      const url = asString(block.image_url);
      if (isObject(block.image_url)) throw new FormatError('.image_url', 'must be a string');
      return {
        kind: 'media',
        type: 'image',
        ...(url !== undefined && (url || !block.file_id) ? locateUrl(url) : privateFile(asString(block.file_id))),
        origin,
      };
    }
    case 'input_file': {
      const [name, data] = [asString(block.filename), asString(block.file_data ?? block.file_url)];
      const mime = mimeOfName(name) ?? (block.file_data ? PDF : undefined);
      const file =
        data !== undefined && (data || !block.file_id) ? locateUrl(data, mime) : privateFile(asString(block.file_id));
      return { kind: 'media', type: typeOfMime(file.mime), name, ...file, origin };
    }
    default:
      return opaque(origin, type, { fallback: asString(block.refusal) });
  }
}
