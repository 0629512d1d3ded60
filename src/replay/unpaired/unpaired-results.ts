import { isCall, isResult, type Message, type Part } from '../../formats/message.js';
import { parseExact, stringify } from '../../json/exact.js';
import { asObject, isArray, type Json } from '../../json/json.js';

/** Every call in a thread. Here, unlike in a replay, a result is kept if its call exists anywhere. */
export class KnownCalls {
  private readonly keys = new Set<string>();

  add({ parts }: Message): void {
    for (const { id, name } of parts.filter(isCall))
      this.keys.add(`name ${name}`).add(id ? `id ${id}` : `bare ${name}`);
  }

  isUnpaired = (part: Part): boolean => {
    if (!isResult(part)) return false;
    const { id, name } = part;
    return !(id ? this.keys.has(`id ${id}`) || this.keys.has(`bare ${name}`) : this.keys.has(`name ${name}`));
  };
}

/** The stored text without the given parts, and what was taken out. `body` is undefined if nothing is left. */
export function removeParts(message: Message, remove: (part: Part) => boolean): { body?: string; removed: Json[] } {
  const value = asObject(parseExact(message.text ?? '{}'));
  if (message.parts.every(remove)) return { removed: [value] };
  // A message that holds results among other things has one part for each block of its list.
  const key = isArray(value.parts) ? 'parts' : 'content';
  const blocks = isArray(value[key]) ? value[key] : [];
  const gone = message.parts.map(remove);
  return {
    body: stringify({ ...value, [key]: blocks.filter((_, index) => !gone[index]) }),
    removed: blocks.filter((_, index) => gone[index]),
  };
}
