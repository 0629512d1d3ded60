import { stringify, wellFormed } from '../../json/exact.js';
import type { Message } from '../../formats/message.js';
import { isAsStored, isOwn, type Context, type History } from './step.js';

/** The request as JSON text. A message that no step touched goes to its own format as the text it was stored as. */
export function writeRequest(system: History, history: History, context: Context): string {
  const { format, rules, report } = context;

  const storedText = (message: Message) => {
    if (message.fault && isOwn(message, context)) report('message_tidied', message, message.fault);
    return isAsStored(message, context) && !message.fault ? message.text : undefined;
  };

  const checked = (text: string, message: Message) => {
    const clean = wellFormed(text);
    if (clean !== text) report('surrogate_replaced', message, 'Half of a surrogate pair was replaced with U+FFFD.');
    return clean;
  };

  const list = history.map((message) => {
    const stored = message.kind === 'prompt' ? undefined : storedText(message);
    return checked(stored ?? stringify(format.write(message, rules)).slice(1, -1), message);
  });
  const listField = `"${format.listField}":[${list.join(',')}]`;

  const [first] = system;
  if (!first) return `{${listField}}`;
  const [stored] = system.map(storedText);
  const parts = system.flatMap((message) => message.parts);
  const untouched = system.length === 1 && first.kind === 'prompt' ? stored : undefined;
  const text = untouched ?? (parts.length ? stringify(format.writeSystem(parts)) : undefined);
  return text === undefined ? `{${listField}}` : `{"${format.systemField}":${checked(text, first)},${listField}}`;
}
