import type { Message } from '../../formats/message.js';
import { stringify, wellFormed } from '../../json/exact.js';
import { isAsStored, isOwn, type Context, type History } from './step.js';

/** A request's JSON text is its opening, its entries with commas between them, and `REQUEST_END`. */
export interface RequestText {
  opening: string;
  /** One for each message of the history. */
  entries: string[];
}

export const REQUEST_END = ']}';

/** A message that no step touched goes to its own format as the text it was stored as. */
export function writeRequest(system: History, history: History, context: Context): RequestText {
  const { format, rules } = context;
  const entries = history.map((message) => {
    const stored = message.kind === 'prompt' ? undefined : storedText(message, context);
    return checked(stored ?? stringify(format.write(message, rules)).slice(1, -1), message, context);
  });
  const text = writeSystem(system, context);
  const field = text === undefined ? '' : `"${format.systemField}":${text},`;
  return { opening: `{${field}"${format.listField}":[`, entries };
}

function writeSystem(system: History, context: Context): string | undefined {
  const [first] = system;
  if (!first) return undefined;
  const [stored] = system.map((message) => storedText(message, context));
  const parts = system.flatMap((message) => message.parts);
  const untouched = system.length === 1 && first.kind === 'prompt' ? stored : undefined;
  const text = untouched ?? (parts.length ? stringify(context.format.writeSystem(parts)) : undefined);
  return text && checked(text, first, context);
}

function storedText(message: Message, context: Context): string | undefined {
  if (message.fault && isOwn(message, context)) context.report('message_tidied', message, message.fault);
  return isAsStored(message, context) && !message.fault ? message.text : undefined;
}

function checked(text: string, message: Message, { report }: Context): string {
  const clean = wellFormed(text);
  if (clean !== text) report('surrogate_replaced', message, 'Half of a surrogate pair was replaced with U+FFFD.');
  return clean;
}
