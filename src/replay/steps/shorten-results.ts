import { isResult, isText, textOf, textPart, type Message } from '../../formats/message.js';
import { reviseParts } from './messages.js';

const mark = (length: number) => `\n[cut: ${length} characters in all]`;

/** The mark counts towards the limit, so a shortened result is never shortened again. */
export function shortenResults(message: Message, limit: number): Message {
  return reviseParts(message, (part) => {
    if (!isResult(part)) return part;
    const text = textOf(part.content);
    if (text.length <= limit) return part;
    const end = mark(text.length).length * 2 <= limit ? mark(text.length) : '…';
    const kept = text.slice(0, limit - end.length).replace(/[\ud800-\udbff]$/, '');
    return { ...part, content: [textPart(kept + end), ...part.content.filter((inner) => !isText(inner))] };
  });
}
