import { isCall, type Message } from '../../formats/message.js';
import type { Target } from '../../formats/target.js';
import type { History } from './step.js';

export const WARNING_CODES = ['ends_on_assistant', 'tool_config_required', 'request_options_required'] as const;

export interface Warning {
  code: (typeof WARNING_CODES)[number];
  detail: string;
}

const NEEDS_OPTIONS = /^(tool_reference|advisor_tool_result|compaction)$/;

function blocksNeedingOptions({ parts }: Message): string[] {
  return parts
    .flatMap((part) => (part.kind === 'result' ? part.content : [part]))
    .flatMap((part) => (part.kind === 'opaque' && NEEDS_OPTIONS.test(part.label) ? part.label : []));
}

/** What only the caller can mend. */
export function warningsFor(history: History, { rules, format }: Target): Warning[] {
  const warnings: Warning[] = [];
  if (history.at(-1)?.role === 'assistant') {
    const detail = 'The history ends on the assistant, which many models refuse. Append a user message first.';
    warnings.push({ code: 'ends_on_assistant', detail });
  }
  if (rules.needsToolConfig && history.some((message) => message.parts.some(isCall))) {
    warnings.push({ code: 'tool_config_required', detail: 'The history holds tool calls, so send a toolConfig.' });
  }
  const blocks = new Set(format.rules.errorsAreText ? history.flatMap(blocksNeedingOptions) : []);
  if (blocks.size) {
    const detail = `The history holds ${[...blocks].join(', ')} blocks. Send the tools and beta headers that made them.`;
    warnings.push({ code: 'request_options_required', detail });
  }
  return warnings;
}
