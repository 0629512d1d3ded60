import { Injectable } from '@nestjs/common';
import { argumentsObject } from '../formats/reading.js';
import { DEFAULT_FORMAT } from '../formats/registry.js';
import { targetOf } from '../formats/target.js';
import type { Log } from '../history/log/log.js';
import { Problem } from '../http/problem.js';
import { RawJson } from '../json/exact.js';
import { ContentPolicy } from './policies/content.policy.js';
import { ThinkingPolicy } from './policies/thinking.policy.js';
import { ToolPolicy } from './policies/tool.policy.js';
import { TurnPolicy } from './policies/turn.policy.js';
import { WindowPolicy } from './policies/window.policy.js';
import type { ReplayOptions, ReplayView } from './replay.dto.js';
import type { Context, Repair } from './steps/step.js';
import { warningsFor } from './steps/warnings.js';
import { writeRequest } from './steps/write-request.js';

/** From a log to a request. It does no I/O: the same log and options give the same bytes. */
@Injectable()
export class ReplayPipeline {
  constructor(
    private readonly window: WindowPolicy,
    private readonly tools: ToolPolicy,
    private readonly thinking: ThinkingPolicy,
    private readonly content: ContentPolicy,
    private readonly turns: TurnPolicy,
  ) {}

  run(log: Log, options: ReplayOptions): ReplayView {
    // Repairs add words, so a window that just fitted may have to give way once they are known.
    for (let slack = 0; ;) {
      const replay = this.attempt(log, options, slack);
      const excess = replay.estimatedTokens - (options.maxTokens ?? Infinity);
      if (excess <= 0) return replay;
      slack = slack * 2 + excess;
    }
  }

  private attempt(log: Log, options: ReplayOptions, slack: number): ReplayView {
    const repairs: Repair[] = [];
    const context: Context = {
      ...targetOf(options.format ?? DEFAULT_FORMAT, options.model),
      report: (code, { seq }, detail) => void repairs.push({ code, seq, detail }),
    };

    // Whatever leaves a message out comes before whatever depends on a message's neighbours.
    const { history: selected, editedThrough } = this.window.select(log, options, slack, context);
    const { history: paired, pending } = this.tools.pair(selected, options, context);
    const thought = this.thinking.keep(paired, { editedThrough, deletedThrough: log.deletedThrough }, context);
    const standing = this.turns.supersede(this.content.carry(thought, context), options, context);
    const [system, shaped] = this.turns.shape(this.tools.label(standing, context), context);
    const history = this.thinking.fill(shaped, context);

    const sendable = context.rules.userFirst ? history.some(({ role }) => role !== 'system') : history.length > 0;
    if (!sendable) throw new Problem(409, 'nothing_to_replay', 'The history holds no message that can be sent.');
    if (history.length > context.rules.maxMessages) {
      const detail = `The target takes ${context.rules.maxMessages} messages at most. Set maxMessages or maxTokens.`;
      throw new Problem(409, 'too_many_messages', detail);
    }
    const request = new RawJson(writeRequest(system, history, context));
    return {
      format: context.format.name,
      request,
      lastSeq: log.lastSeq,
      estimatedTokens: system.concat(history).reduce((total, message) => total + message.tokens, 0),
      thinking: this.thinking.mode(history, context),
      pendingToolCalls: pending.map(({ id, name, args }) => ({
        id: id ?? null,
        name,
        arguments: argumentsObject(args) ?? args,
      })),
      repairs: repairs.sort((a, b) => (a.seq ?? 0) - (b.seq ?? 0)),
      warnings: warningsFor(history, context),
    };
  }
}
