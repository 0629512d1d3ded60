import { asObject, asObjects, asString, isArray, omit, type Json, type JsonObject } from '../../json/json.js';
import { base64OfBytes, locateData, privateFile, typeOfMime } from '../media.js';
import { isCall, isText, textPart, type ContentPart, type Origin, type Part, type Reading } from '../message.js';
import {
  asText,
  expectObject,
  expectRole,
  expectString,
  FormatError,
  Notes,
  opaque,
  optionalId,
  readArguments,
  readContent,
  readEach,
  roleByParts,
} from '../reading.js';

const ROLES = { system: 'system', user: 'user', assistant: 'assistant', tool: 'tool' } as const;
const FILE = /^(image|file|media)(-data|-url)?$/;

const from = (block: JsonObject): Origin => ({ format: 'ai-sdk', block });

export function read(message: JsonObject): Reading {
  const role = expectRole(message.role, ROLES);
  if (message.parts != null) throw new FormatError('.parts', 'belongs to UI messages, whose format is ai-sdk-ui');
  const notes = new Notes();
  notes.unread(message, ['role', 'content', 'id']);
  const parts =
    role === 'system' && typeof message.content === 'string'
      ? [readSystemText(message)]
      : readContent(message.content, '.content', (block) => readBlock(block, role === 'assistant', notes));
  if (role === 'tool' && parts.some((part) => isText(part) || part.kind === 'media')) {
    throw new FormatError('.content', 'of a tool message must be a list of tool results');
  }
  if (role === 'user' && parts.some((part) => part.kind === 'result')) notes.flag('results belong in a tool message');
  const requests = asObjects(message.content).filter((block) => block.type === 'tool-approval-request');
  const approvals = new Map(requests.map((request) => [request.toolCallId, asString(request.approvalId)]));
  for (const call of parts.filter(isCall)) call.approvalId = approvals.get(call.id);
  return { role: roleByParts(role, parts), parts, envelope: message, ...notes.found };
}

/** A string, a system message, or a list of system messages. */
export function readSystem(system: Json): Reading {
  if (typeof system === 'string') return { role: 'system', parts: system ? [textPart(system)] : [] };
  const parts = readEach(isArray(system) ? system : [system], '', readSystemText);
  return { role: 'system', parts };
}

/** The message's options stay with its text, which may move into the request's `system`. */
function readSystemText(message: JsonObject): Part {
  const { providerOptions } = message;
  return {
    ...textPart(expectString(message, 'content')),
    origin: providerOptions ? from({ providerOptions }) : undefined,
  };
}

function readBlock(block: JsonObject, fromModel: boolean, notes: Notes): Part {
  const type = expectString(block, 'type');
  const { google, vertex, anthropic, bedrock, openai } = asObject(block.providerOptions);
  const base = { origin: from(block), thoughtSignature: asString(asObject(google ?? vertex).thoughtSignature) };
  const id = optionalId(block, 'toolCallId', notes);
  switch (type) {
    case 'tool-call':
      if (block.providerExecuted) return opaque(base.origin, 'provider-executed call', base);
      return { kind: 'call', id, name: asString(block.toolName) ?? '', args: readArguments(block.input), ...base };
    case 'tool-result':
      if (fromModel) return opaque(base.origin, 'provider-executed result', base);
      return { kind: 'result', id, name: asString(block.toolName), ...readOutput(block, notes), ...base };
    case 'tool-approval-request':
      return opaque(base.origin, type, { purpose: 'approval', ref: id });
    case 'tool-approval-response':
      return opaque(base.origin, type, { purpose: 'approval', ref: asString(block.approvalId) });
    case 'reasoning': {
      const { signature, redactedData } = asObject(anthropic ?? bedrock);
      const seal = asString(signature ?? redactedData ?? asObject(openai).reasoningEncryptedContent);
      const [redacted, portable] = [redactedData != null, (signature ?? redactedData) != null];
      return { kind: 'thinking', text: expectString(block, 'text'), seal, redacted, portable, ...base };
    }
    default:
      return { ...readInner(revive(block, false, notes)), thoughtSignature: base.thoughtSignature };
  }
}

function readOutput(block: JsonObject, notes: Notes): { content: ContentPart[]; error: boolean } {
  const output = expectObject(block, 'output');
  if (output.type === 'content') {
    const content = readEach(output.value, '.output.value', (inner) => readInner(revive(inner, true, notes)));
    return { content, error: false };
  }
  const denied = output.type === 'execution-denied';
  const text = denied ? (asString(output.reason) ?? 'The call was denied.') : asText(output.value);
  const error = denied || !!asString(output.type)?.startsWith('error');
  return { content: [{ kind: 'text', text, origin: from(output) }], error };
}

function readInner(block: JsonObject): ContentPart {
  const type = expectString(block, 'type');
  if (type === 'text') return { kind: 'text', text: expectString(block, 'text'), origin: from(block) };
  if (!FILE.test(type)) return opaque(from(block), type);
  const data = block.image ?? block.url ?? block.data;
  const value = asString(data) ?? asString(asObject(data).data);
  const mime = asString(block.mediaType);
  const plain = asString(asObject(data).text);
  const located =
    plain !== undefined
      ? { source: 'text' as const, value: plain, mime }
      : value === undefined
        ? privateFile(undefined)
        : locateData(value, mime?.includes('/') && !mime.endsWith('*') ? mime : undefined);
  return {
    kind: 'media',
    type: type.startsWith('image') ? 'image' : typeOfMime(mime),
    name: asString(block.filename),
    ...located,
    origin: from(block),
  };
}

/** JSON flattens bytes and URL objects into values that the SDK refuses. This gives forms that it takes. */
function revive(block: JsonObject, inResult: boolean, notes: Notes): JsonObject {
  if (!FILE.test(asString(block.type) ?? '')) return block;
  const key = block.image == null ? 'data' : 'image';
  const tagged = asObject(block[key]);
  if (tagged.type === 'url' && typeof tagged.url === 'string') {
    notes.flag('a URL goes as a string');
    return inResult ? { ...omit(block, key), type: 'file-url', url: tagged.url } : { ...block, [key]: tagged.url };
  }
  const isTagged = tagged.type === 'data';
  const bytes = base64OfBytes(isTagged ? tagged.data : block[key]);
  if (bytes === undefined) return block;
  notes.flag('bytes go as base64');
  return { ...block, [key]: isTagged ? { ...tagged, data: bytes } : bytes };
}
