import type { Target } from '../../formats/target.js';
import type { Tally } from './tally.js';

export const WARNING_CODES = ['ends_on_assistant', 'tool_config_required', 'request_options_required'] as const;

export interface Warning {
  code: (typeof WARNING_CODES)[number];
  detail: string;
}

const NEEDS_OPTIONS = /^(tool_reference|advisor_tool_result|compaction)$/;

/** What only the caller can mend. */
export function warningsFor(tally: Tally, { rules }: Target, hasTools: boolean): Warning[] {
  const warnings: Warning[] = [];
  if (tally.lastRole === 'assistant') {
    const detail = 'The history ends on the assistant, which many models refuse. Append a user message first.';
    warnings.push({ code: 'ends_on_assistant', detail });
  }
  if (rules.needsToolConfig && tally.hasCalls && !hasTools) {
    warnings.push({
      code: 'tool_config_required',
      detail: 'The history holds tool calls, so store tools, or send a toolConfig.',
    });
  }
  const blocks = [...tally.labels].filter((label) => NEEDS_OPTIONS.test(label));
  if (blocks.length) {
    const detail = `The history holds ${blocks.join(', ')} blocks. Send the tools and options that made them.`;
    warnings.push({ code: 'request_options_required', detail });
  }
  return warnings;
}
