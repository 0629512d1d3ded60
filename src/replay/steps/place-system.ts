import { isText, type Message, type Role } from '../../formats/message.js';
import type { Rules } from '../../formats/rules.js';
import { isOwn, runsOf, withParts, type Context, type History } from './step.js';

/** Splits off what goes into the request's system field, and turns notes that have no place into user text. */
export function placeSystem(history: History, context: Context): { system: History; history: History } {
  const { rules, format, report } = context;
  const start = history.findIndex((message) => message.role !== 'system');
  const leading = start < 0 ? history : history.slice(0, start);
  const inField = (message: Message) =>
    !!format.systemField && (message.kind === 'prompt' || rules.leadingSystem === 'field');

  const system = leading.filter(inField).map((message) => {
    if (message.kind === 'prompt' || !isOwn(message, context)) return message;
    report('system_moved', message, `It was moved into ${format.systemField}.`);
    return withParts(
      message,
      message.parts.filter((part) => isText(part) || part.cache),
    );
  });

  const listed = leading.filter((message) => !inField(message) && message.parts.length);
  const placed = rules.leadingSystem === 'user' ? listed.flatMap((message) => asUser(message, context)) : listed;
  const rest = history.slice(leading.length);
  if (!rest.some((message) => message.role === 'system')) return { system, history: placed.concat(rest) };

  const runs = runsOf(rest, (a, b) => a.role === b.role);
  const later = runs.flatMap((run, index) => {
    const stays = run[0]?.role !== 'system' || allowed(rules, runs[index - 1]?.[0]?.role, runs[index + 1]?.[0]?.role);
    return stays ? run : run.flatMap((message) => asUser(message, context));
  });
  return { system, history: placed.concat(later) };
}

function allowed({ laterSystem }: Rules, before: Role | undefined, after: Role | undefined): boolean {
  switch (laterSystem) {
    case 'anywhere':
      return true;
    case 'after-user':
      return before === 'user';
    case 'between-user-and-reply':
      return before !== 'assistant' && (after ?? 'assistant') === 'assistant';
    case 'never':
      return false;
  }
}

function asUser(message: Message, { report }: Context): Message[] {
  const parts = message.parts.filter(isText);
  report('system_as_user', message, 'The target takes no system message here, so its text is sent as the user.');
  if (parts.length < message.parts.length) report('block_dropped', message, 'Only its text can be sent as the user.');
  return parts.length ? [{ ...withParts(message, parts, 'user'), envelope: undefined }] : [];
}
