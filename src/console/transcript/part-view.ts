import type { MediaPart, Part } from '../../formats/message.js';
import { asText } from '../../formats/reading.js';
import type { MediaView, PartView, PlaceView } from './transcript.dto.js';

export function partView(part: Part, pair?: PlaceView): PartView {
  const { kind } = part;
  switch (kind) {
    case 'text':
      return { kind, text: part.text };
    case 'thinking':
      return { kind, text: part.text, sealed: !!part.seal };
    case 'call':
      return { kind, id: part.id, name: part.name, text: asText(part.args), pair };
    case 'result': {
      const content = part.content.map((inner) => partView(inner));
      return { kind, id: part.id, name: part.name, error: part.error, content, pair };
    }
    case 'media':
      return { kind, name: part.name, media: mediaView(part) };
    case 'opaque':
      return { kind, name: part.label, text: asText(part.origin.block) };
  }
}

function mediaView({ type, mime, source, value, file }: MediaPart): MediaView {
  if (source === 'url' || source === 'private') return { type, mime, address: value };
  if (!file) return { type, mime, bytes: Buffer.byteLength(value, source === 'data' ? 'base64' : 'utf8') };
  const { bytes, width, height, pages, flaw, reference } = file;
  return { type, mime, bytes, fileId: reference.id, width, height, pages, flaw };
}
