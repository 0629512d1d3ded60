import { hasPurpose, isBlank, type Message, type Part } from '../../formats/message.js';
import { isOwn, reviseParts } from './messages.js';
import { carrying, type Carry, type Context, type History } from './step.js';

const NOTHING_OPEN: Carry<null> = {
  initial: null,
  across: (_, { given }, context) => (matchHalves(given, context).open.size ? undefined : null),
};

/**
 * A tool that the provider runs needs both its blocks. Its result may come in a later assistant message,
 * but only while nothing but tool results comes between.
 */
export const pairServerTools = carrying(NOTHING_OPEN, (history, context) => {
  const { unpaired } = matchHalves(history, context);
  if (!unpaired.size) return history;
  return history.map((message) =>
    reviseParts(message, (part) => {
      if (!unpaired.has(part)) return part;
      context.report('server_tool_dropped', message, 'A block of a tool that the provider runs lacks its other half.');
      return undefined;
    }),
  );
});

const userSpeaks = ({ role, parts }: Message) =>
  role !== 'assistant' && parts.some((part) => part.kind === 'media' || (part.kind === 'text' && !isBlank(part.text)));

function matchHalves(history: History, context: Context) {
  const open = new Map<string | undefined, Part>();
  const unpaired = new Set<Part>();
  for (const message of history) {
    if (open.size && userSpeaks(message)) {
      for (const call of open.values()) unpaired.add(call);
      open.clear();
    }
    for (const part of message.parts) {
      if (part.kind !== 'opaque' || !isOwn(message, context)) continue;
      if (hasPurpose(part, 'server-call')) {
        const earlier = open.get(part.ref);
        if (earlier) unpaired.add(earlier);
        open.set(part.ref, part);
      }
      if (part.purpose === 'server-result' && !open.delete(part.ref)) unpaired.add(part);
    }
  }
  return { open, unpaired };
}
