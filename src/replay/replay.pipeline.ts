import { Injectable } from '@nestjs/common';
import { Settings } from '../config/settings.js';
import { argumentsObject } from '../formats/reading.js';
import { DEFAULT_FORMAT } from '../formats/registry.js';
import { targetOf, type Target } from '../formats/target.js';
import type { Log, Reach } from '../history/log/log.js';
import { Problem } from '../http/problem.js';
import { ClearingPolicy } from './policies/clearing.policy.js';
import { MediaPolicy } from './policies/media.policy.js';
import { ToolsPolicy } from './policies/tools.policy.js';
import { WindowPolicy, type Selection } from './policies/window.policy.js';
import { PrefixCache } from './prefixes/prefix.cache.js';
import type { ReplayOptions, ReplayView } from './replay.dto.js';
import { tokensIn } from './steps/messages.js';
import type { StepOptions } from './steps/step.js';
import type { Tally } from './steps/tally.js';
import { thinkingMode } from './steps/thinking-mode.js';
import { warningsFor } from './steps/warnings.js';
import type { SentTools } from './tools/sent-tools.js';
import { finish } from './write-request.js';

/**
 * From a log to a request: select messages, mend them (steps/steps.ts), and write them.
 * It does no I/O: the same log and options give the same bytes.
 */
@Injectable()
export class ReplayPipeline {
  constructor(
    private readonly tools: ToolsPolicy,
    private readonly clearing: ClearingPolicy,
    private readonly window: WindowPolicy,
    private readonly media: MediaPolicy,
    private readonly prefixes: PrefixCache,
    private readonly settings: Settings,
  ) {}

  /** How much of a thread's log `run` needs. */
  reach(options: ReplayOptions): Reach {
    return this.clearing.applies(options) ? { messages: Infinity, tokens: Infinity } : this.window.reach(options);
  }

  run(stored: Log, options: ReplayOptions): ReplayView {
    const target = targetOf(options.format ?? DEFAULT_FORMAT, options.model, options.host);
    const tools = this.tools.send(stored, options, target);
    const { log, repairs } = this.clearing.clear(stored, options);
    // Repairs add words, so a window that just fitted may have to give way to the next smaller one.
    for (let ceiling: number | undefined; ;) {
      const selection = this.window.select(log, options, tools.tokens, ceiling);
      selection.repairs.push(...repairs);
      const replay = this.write(log, this.media.select(selection, target, tools.tokens), tools, options, target);
      if (replay.estimatedTokens <= (options.maxTokens ?? Infinity)) return replay;
      ceiling = tools.tokens + tokensIn(selection.history) - 1;
    }
  }

  private write(log: Log, selection: Selection, tools: SentTools, options: ReplayOptions, target: Target): ReplayView {
    const { history, edits } = selection;
    const source = log.threadPk ?? log.key;
    const slot = source ? { key: JSON.stringify([source, options]), basis: JSON.stringify(edits) } : undefined;
    const setting = { ...target, edits, tools, options: this.stepOptions(options) };
    const written = this.prefixes.write(slot, history, setting);
    const { repairs, tally, pending } = written;
    checkSendable(tally, target);
    return {
      format: target.format.name,
      request: finish(written, tools.fields),
      lastSeq: log.lastSeq,
      revision: edits.revision,
      estimatedTokens: tools.tokens + tally.tokens,
      thinking: thinkingMode(tally, target),
      pendingToolCalls: pending.map(({ id, name, args }) => ({
        id: id ?? null,
        name,
        arguments: argumentsObject(args) ?? args,
      })),
      renamedTools: tools.names.renamed,
      repairs: tools.repairs.concat(selection.repairs, repairs).sort((a, b) => (a.seq ?? 0) - (b.seq ?? 0)),
      warnings: warningsFor(tally, target, tools.fields.length > 0),
    };
  }

  private stepOptions({ supersede, unansweredCalls = 'answer', cacheMarkers = 'stored' }: ReplayOptions): StepOptions {
    return { supersede: supersede ?? this.settings.SUPERSEDE, unansweredCalls, cacheMarkers };
  }
}

function checkSendable({ messages, spoken }: Tally, { rules }: Target): void {
  const sendable = rules.userFirst ? spoken : messages;
  if (!sendable) throw new Problem(409, 'nothing_to_replay', 'The history holds no message that can be sent.');
  if (messages > rules.maxMessages) {
    const detail = `The target takes ${rules.maxMessages} messages at most. Set maxMessages or maxTokens.`;
    throw new Problem(409, 'too_many_messages', detail);
  }
}
