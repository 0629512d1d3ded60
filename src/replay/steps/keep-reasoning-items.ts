// In a format made of items, a reasoning item and the items that it led to vouch for each other by id.
import { isThinking, type Message } from '../../formats/message.js';
import { refusalOf } from './keep-thinking.js';
import { isOwn, reworded, runsOf, sameItemTurn } from './messages.js';
import { quoted } from './repair.js';
import { carrying, idsSeen, type Context } from './step.js';

const isReasoning = (message: Message) => message.parts.some(isThinking);

/** An item that only its format knows cannot be sent without its id. */
const needsId = ({ parts, envelope }: Message) =>
  parts.some((part) => part.kind === 'opaque' && part.origin.block === envelope);

const ITEM_IDS = idsSeen(({ given }, context) =>
  given.flatMap((message) => (isOwn(message, context) && message.item?.id) || []),
);

export const keepReasoningItems = carrying(ITEM_IDS, (history, context, earlier) => {
  if (!history.some((message) => message.item && isOwn(message, context))) return history;
  const seen = new Set<string>();

  const withoutId = (message: Message, reason: string): Message[] => {
    const id = message.item?.id;
    if (!message.item || !id) return [message];
    if (!isReasoning(message) && !needsId(message)) {
      context.report('item_id_dropped', message, `The item id ${quoted(id)} was left out: ${reason}.`);
      return [reworded(message, { item: { ...message.item, id: undefined } })];
    }
    context.report(isReasoning(message) ? 'thinking_dropped' : 'block_dropped', message, `It was left out: ${reason}.`);
    return [];
  };

  const checkId = (message: Message): Message[] => {
    const id = message.item?.id;
    if (!id) return [message];
    if (earlier.has(id) || seen.has(id)) return withoutId(message, 'an earlier item has the same id');
    seen.add(id);
    const malformed = context.rules.checksItemIds && !message.item?.wellNamed && !isReasoning(message);
    return malformed ? withoutId(message, 'it is not an id of this kind of item') : [message];
  };

  const groups = runsOf(history, (a, b) => sameItemTurn(a, b) && (isReasoning(a) || !isReasoning(b)));
  return groups.flatMap((group) => {
    const [first] = group;
    if (!first?.item || !isOwn(first, context)) return group;
    const checked = group.flatMap(checkId);
    const [reasoning, led] = [checked.filter(isReasoning), checked.filter((item) => !isReasoning(item))];
    const stripped = (why: string) => led.flatMap((item) => withoutId(item, why));
    if (!isReasoning(first)) {
      const bereft = first.role === 'assistant' && context.edits.deletedBefore(first);
      return bereft ? led.flatMap((item) => (needsId(item) ? item : withoutId(item, DELETED))) : led;
    }
    const reason = reasoning.length ? refusalOfGroup(reasoning, led[0], context) : 'It is a repeat.';
    if (!reason) return checked;
    for (const item of reasoning) context.report('thinking_dropped', item, reason);
    return stripped('its reasoning item was left out');
  });
});

const DELETED = 'its reasoning item may have been deleted';

function refusalOfGroup(reasoning: Message[], next: Message | undefined, context: Context): string | undefined {
  for (const item of reasoning) {
    const [reason] = item.parts.filter(isThinking).map((part) => refusalOf(part, item, context));
    if (reason) return reason;
  }
  // A message, or an item whose id was taken away, can no longer show that it came with this reasoning.
  const anonymous = !next?.item?.id && (next?.envelope?.role ?? next?.envelope?.id) != null;
  const tracked = reasoning.at(-1)?.item?.id?.startsWith('rs_');
  const followed = next?.parts.length && !next.item?.isOutput && !(tracked && anonymous);
  return followed ? undefined : 'The item that it led to is missing.';
}
