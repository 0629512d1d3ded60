// Where a target can hold media, and what stands in for it elsewhere.
import {
  blockIn,
  isMedia,
  isResult,
  textPart,
  type ContentPart,
  type MediaPart,
  type Message,
  type TextPart,
} from '../../formats/message.js';
import type { Target } from '../../formats/target.js';
import { refusesBlock, revise, reviseParts } from '../steps/messages.js';

const NAME_CHARS = 200;

/** Whether the target takes `media` from a user. What was stored in its own format is given the benefit of the doubt. */
function takes(media: MediaPart, target: Target): boolean {
  const { format, rules } = target;
  if (refusesBlock(target, media)) return false;
  if (!blockIn(format.name, media)) return rules.media.includes(media.type) && format.takes(media);
  return rules.media.length > 0 && (!media.mended || format.takes(media));
}

/** Whether `media` may stay in `message`. */
export function fitsIn(media: MediaPart, { role }: Message, target: Target): boolean {
  if (role === 'system' || !takes(media, target)) return false;
  if (role !== 'assistant' || target.rules.assistantMedia.includes(media.type)) return true;
  return !!media.isItem && !!blockIn(target.format.name, media);
}

/** A picture or document that the model made, and that only a user may show this target. Speech is not passed on. */
export const mustBeShownByUser = (media: MediaPart, message: Message, target: Target): boolean =>
  message.role === 'assistant' &&
  (media.type === 'image' || media.type === 'document') &&
  !fitsIn(media, message, target) &&
  takes({ ...media, origin: undefined }, target);

export const goesAsMedia = (media: MediaPart, message: Message, target: Target): boolean =>
  fitsIn(media, message, target) || mustBeShownByUser(media, message, target);

/** Media that cannot be sent leaves a note, so that the words around it still make sense. */
export function noteFor({ type, source, name, mime, value, cache }: MediaPart): TextPart {
  const known = source === 'url' || source === 'private' ? value : (name ?? mime);
  return { ...textPart(`[${type} not included${known ? `: ${known.slice(0, NAME_CHARS)}` : ''}]`), cache };
}

/** Revises a message's media, that in its results too, in order. */
export function reviseMedia(message: Message, change: (media: MediaPart) => ContentPart): Message {
  return reviseParts(message, (part) => {
    if (isMedia(part)) return change(part);
    if (!isResult(part)) return part;
    const content = revise(part.content, (inner) => (isMedia(inner) ? change(inner) : inner));
    return content === part.content ? part : { ...part, content };
  });
}
