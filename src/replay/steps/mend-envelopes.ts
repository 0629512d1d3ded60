// Values that a target refuses in a message's own fields.
import { omit } from '../../json/json.js';
import { isAsStored, isOwn, revise, reworded } from './messages.js';
import { local } from './step.js';

export const developerAsSystem = local((history, context) => {
  if (context.rules.developerRole) return history;
  return revise(history, (message) => {
    if (message.envelope?.role !== 'developer' || !isOwn(message, context)) return message;
    context.report('message_tidied', message, 'The target has no developer role, so it is sent as system.');
    return reworded(message, { envelope: { ...message.envelope, role: 'system' } });
  });
});

export const fillNullContent = local((history, context) => {
  if (context.rules.nullContent) return history;
  return revise(history, (message) => {
    if (!isAsStored(message, context) || message.envelope?.content != null) return message;
    context.report('message_tidied', message, 'The target takes no null content, so it is sent as empty.');
    return reworded(message, {});
  });
});

/** A reply that was marked to be continued stops being one when anything follows it. */
export const unmarkPrefills = local((history, context) => {
  const field = context.rules.prefillField;
  if (!field) return history;
  return revise(history, (message, index) => {
    if (!message.envelope?.[field] || !isOwn(message, context) || index === history.length - 1) return message;
    context.report('fields_dropped', message, `Only the last message may set ${field}.`);
    return reworded(message, { envelope: omit(message.envelope, field) });
  });
});
