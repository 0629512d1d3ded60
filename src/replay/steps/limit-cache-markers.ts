import { hasPurpose, isResult, type Message, type Part } from '../../formats/message.js';
import { revise, reworded, type Context, type History } from './step.js';

/**
 * Keeps the system prompt's markers and the newest others, up to the target's limit, and lets no long-lived
 * marker follow a short-lived one. Markers are not part of the cached prefix, so this edits no history.
 */
export function limitCacheMarkers(system: History, history: History, context: Context): [History, History] {
  const { rules, format, report } = context;
  if (rules.maxCacheMarkers === Infinity) return [system, history];
  const isMarked = (part: Part) => !!part.cache && part.origin?.format === format.name;
  const markers = (messages: History) => {
    const found: Part[] = [];
    for (const { parts } of messages) {
      for (const part of parts) {
        if (isResult(part)) for (const inner of part.content) if (isMarked(inner)) found.push(inner);
        if (isMarked(part)) found.push(part);
      }
    }
    return found;
  };
  const [leading, later] = [markers(system), markers(history)];
  if (!leading.length && !later.length) return [system, history];
  const kept = new Set([...leading.toReversed(), ...later.toReversed()].slice(0, rules.maxCacheMarkers));
  let shortLivedSeen = false;

  function check<P extends Part>(part: P, message: Message): P | undefined {
    if (!isMarked(part)) return part;
    if (!kept.has(part)) {
      report('cache_marker_changed', message, `The target takes ${rules.maxCacheMarkers} cache markers at most.`);
      return hasPurpose(part, 'cache-point') ? undefined : { ...part, cache: undefined };
    }
    shortLivedSeen ||= !part.cache?.longLived;
    if (!shortLivedSeen || !part.cache?.longLived) return part;
    report('cache_marker_changed', message, 'A one-hour marker may not follow a five-minute one.');
    return { ...part, cache: { longLived: false } };
  }

  const limit = (message: Message) => {
    const parts = revise(message.parts, (part) => {
      if (!isResult(part)) return check(part, message);
      const content = revise(part.content, (inner) => check(inner, message));
      const checked = check(part, message) ?? part;
      return content === part.content ? checked : { ...checked, content };
    });
    return parts === message.parts ? message : reworded(message, { parts });
  };
  return [system.map(limit), history.map(limit)];
}
