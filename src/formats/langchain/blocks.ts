// A row's content holds LangChain's standard blocks, of either version and language, or its provider's own.
import { asObject, asObjects, asString, type JsonObject } from '../../json/json.js';
import { read as readAnthropic } from '../anthropic/reader.js';
import { locate, locateData, privateFile, typeOfMime } from '../media.js';
import type { ContentPart, MediaPart, Origin, Part, ThinkingPart } from '../message.js';
import { read as readChat } from '../openai-chat/reader.js';
import { expectString, opaque, readArguments, readCacheControl } from '../reading.js';

const MEDIA = /^(image|audio|video|file|text-plain|media)$/;
const CALL = /^(tool_use|(invalid_)?tool_call(_chunk)?|function_call|functionCall)$/;

export const from = (block: JsonObject): Origin => ({ format: 'langchain', block });

/** A block of an assistant's row, whose `data` says who made it. */
export function readBlock(block: JsonObject, data: JsonObject): Part {
  const type = asString(block.type) ?? (block.functionCall ? 'functionCall' : '');
  if (CALL.test(type)) {
    const call = asObject(block.functionCall ?? block);
    const args = readArguments(call.args ?? call.input ?? call.arguments ?? {});
    return { kind: 'call', id: asString(call.call_id ?? call.id), name: asString(call.name) ?? '', args };
  }
  const thought = thoughtIn(block);
  if (!thought) return readInner(block);
  // Gemini's thoughts are spelt as Claude's are.
  const provider = asString(asObject(data.response_metadata).model_provider) ?? 'anthropic';
  return { kind: 'thinking', portable: /anthropic|bedrock/.test(provider), ...thought, origin: from(block) };
}

function thoughtIn(block: JsonObject): Omit<ThinkingPart, 'kind'> | undefined {
  const seal = asString(block.signature ?? asObject(block.extras).signature);
  switch (block.type) {
    case 'thinking':
      return { text: asString(block.thinking) ?? '', seal };
    case 'redacted_thinking':
      return { text: '', seal: asString(block.data), redacted: true };
    case 'reasoning': {
      const summary = asObjects(block.summary).map(({ text }) => asString(text));
      return { text: asString(block.reasoning) ?? summary.join('\n'), seal };
    }
    case 'reasoning_content': {
      const { text, signature } = asObject(block.reasoning_content ?? block.reasoningText);
      return { text: asString(text) ?? '', seal: asString(signature) };
    }
    default:
      return undefined;
  }
}

/** The blocks that any row may hold. */
export function readInner(block: JsonObject): ContentPart {
  const type = asString(block.type) ?? 'untyped';
  const base = { origin: from(block), cache: readCacheControl(block) };
  if (type === 'text') return { kind: 'text', text: expectString(block, 'text'), ...base };
  const media = providersMedia(block) ?? (MEDIA.test(type) ? standardMedia(type, block) : undefined);
  return media ? { ...media, ...base } : opaque(base.origin, type, { fallback: asString(block.refusal) });
}

function providersMedia(block: JsonObject): MediaPart | undefined {
  const read = block.source
    ? readAnthropic
    : (block.image_url ?? block.input_audio ?? block.file)
      ? readChat
      : undefined;
  const [part] = (typeof block.type === 'string' && read?.({ role: 'user', content: [block] }).parts) || [];
  return part?.kind === 'media' ? part : undefined;
}

function standardMedia(type: string, block: JsonObject): MediaPart {
  const mime = asString(block.mime_type ?? block.mimeType) ?? (type === 'text-plain' ? 'text/plain' : undefined);
  const name = asString(block.filename ?? block.title ?? asObject(block.metadata ?? block.extras).filename);
  const located = locatedIn(block, mime);
  const isNamed = type === 'image' || type === 'audio' || type === 'video';
  return { kind: 'media', type: isNamed ? type : typeOfMime(located.mime), name, ...located };
}

function locatedIn(block: JsonObject, mime: string | undefined): Pick<MediaPart, 'source' | 'value' | 'mime'> {
  const [data, url, text] = [block.base64 ?? block.data, block.url ?? block.file_uri, block.text].map(asString);
  if (data !== undefined) return locateData(data, mime);
  if (text !== undefined) return { source: 'text', value: text, mime };
  return url === undefined ? privateFile(asString(block.file_id ?? block.fileId ?? block.id)) : locate(url, mime);
}
