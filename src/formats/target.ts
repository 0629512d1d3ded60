import type { FormatName } from './message.js';
import { familyOf } from './model-families.js';
import { FORMATS } from './registry.js';
import type { Rules } from './rules.js';
import type { WireFormat } from './wire-format.js';

/** The format and model that a request is being written for. */
export interface Target {
  format: WireFormat;
  model?: string;
  family?: string;
  rules: Rules;
}

export function targetOf(name: FormatName, model?: string): Target {
  const format = FORMATS[name];
  if (!model) return { format, family: format.rules.family, rules: format.rules };
  const lowerCase = model.toLowerCase();
  const rules = format.modelRules.reduce(
    (merged, [pattern, differences]) => (pattern.test(lowerCase) ? { ...merged, ...differences } : merged),
    format.rules,
  );
  return { format, model, family: familyOf(model), rules };
}
