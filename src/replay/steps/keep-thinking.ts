// Thinking goes back only to the models that made it, and only while it is valid for them.
import { isRealThinking, isThinking, type Message, type ThinkingPart } from '../../formats/message.js';
import { bindsThinkingToHistory, familyOf, PLACEHOLDER_SIGNATURE } from '../../formats/model-families.js';
import { FORMATS } from '../../formats/registry.js';
import { isOwn, refusesBlock, revise, reviseParts } from './messages.js';
import { local, type Context } from './step.js';

export const keepThinking = local((history, context) => {
  return revise(history, (message) => {
    // Reasoning items stand or fall with their neighbours, which is a step of its own.
    if (message.role !== 'assistant' || (message.item && isOwn(message, context))) return message;
    const kept = reviseParts(message, (part) => {
      if (isThinking(part)) {
        const reason = refusalOf(part, message, context);
        if (!reason) return part;
        if (isRealThinking(part) || isOwn(message, context)) context.report('thinking_dropped', message, reason);
        return undefined;
      }
      if (!part.thoughtSignature || signatureCarries(part.thoughtSignature, message, context)) return part;
      context.report('thinking_dropped', message, 'A thought signature goes back only to the models that made it.');
      return { ...part, thoughtSignature: undefined };
    });
    return kept === message || kept.parts.length ? kept : undefined;
  });
});

/** Why the target cannot have this thinking, if it cannot. */
export function refusalOf(part: ThinkingPart, message: Message, context: Context): string | undefined {
  const { rules, family } = context;
  const bound = bindsThinkingToHistory(family);
  if (rules.thinkingFrom === 'nobody') return 'This model refuses past reasoning.';
  if (refusesBlock(context, part)) return 'The target takes no thinking blocks.';
  if (!isOwn(message, context) && !(bound && part.portable && rules.holdsPortableThinking)) {
    return 'Thinking goes back only in the format that it came in.';
  }
  if (!sameMaker(message, context)) return 'Thinking goes back only to the models that made it.';
  if (!part.seal && (bound || message.item)) return 'It has no signature or encrypted form.';
  if (bound && !message.item && context.edits.changedBefore(message))
    return 'The history before it was edited after it was made.';
  return undefined;
}

/** Where neither a model nor the format names the maker, the caller is trusted to stay with it. */
function sameMaker({ model, format }: Message, target: Context): boolean {
  if (target.rules.thinkingFrom === 'model' && model) return model === target.model;
  const family = model ? familyOf(model) : format && FORMATS[format].rules.family;
  return !family || !target.family || family === target.family;
}

function signatureCarries(signature: string, message: Message, context: Context): boolean {
  if (isOwn(message, context)) return signature === PLACEHOLDER_SIGNATURE || sameMaker(message, context);
  return !!context.rules.placeholderSignature && sameMaker(message, context);
}
