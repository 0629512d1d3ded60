import { isCall, type Part } from '../../formats/message.js';
import type { Target } from '../../formats/target.js';
import type { History } from './step.js';

export const WARNING_CODES = ['ends_on_assistant', 'tool_config_required', 'request_options_required'] as const;

export interface Warning {
  code: (typeof WARNING_CODES)[number];
  detail: string;
}

const NEEDS_OPTIONS = /^(tool_reference|advisor_tool_result|compaction)$/;

function blocksNeedingOptions(history: History): Set<string> {
  const labels = new Set<string>();
  const look = (part: Part) => {
    if (part.kind === 'result') part.content.forEach(look);
    else if (part.kind === 'opaque' && NEEDS_OPTIONS.test(part.label)) labels.add(part.label);
  };
  for (const { parts } of history) parts.forEach(look);
  return labels;
}

/** What only the caller can mend. */
export function warningsFor(history: History, { rules }: Target): Warning[] {
  const warnings: Warning[] = [];
  if (history.at(-1)?.role === 'assistant') {
    const detail = 'The history ends on the assistant, which many models refuse. Append a user message first.';
    warnings.push({ code: 'ends_on_assistant', detail });
  }
  if (rules.needsToolConfig && history.some((message) => message.parts.some(isCall))) {
    warnings.push({ code: 'tool_config_required', detail: 'The history holds tool calls, so send a toolConfig.' });
  }
  const blocks = blocksNeedingOptions(history);
  if (blocks.size) {
    const detail = `The history holds ${[...blocks].join(', ')} blocks. Send the tools and options that made them.`;
    warnings.push({ code: 'request_options_required', detail });
  }
  return warnings;
}
