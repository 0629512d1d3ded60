import type { FieldRules } from '../fields.js';
import type { Rules } from '../rules.js';

/** What the SDK's `parse()` and `stream()` add, and what belongs in output or on the assistant's messages alone. */
const REFUSED = { anywhere: ['parsed', 'parsed_arguments', 'created_by'], user: ['phase'] };

export const ITEM_FIELDS: FieldRules = { refused: REFUSED };

/** What OpenAI checks in items, and other hosts do not. */
export const OPENAI_ITEM_RULES: Partial<Rules> = {
  checksItemIds: true,
  fields: { refused: { ...REFUSED, reasoning: ['status'] } },
};
