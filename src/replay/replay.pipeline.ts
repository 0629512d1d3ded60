import { Injectable } from '@nestjs/common';
import { argumentsObject } from '../formats/reading.js';
import { DEFAULT_FORMAT } from '../formats/registry.js';
import { targetOf, type Target } from '../formats/target.js';
import type { Log } from '../history/log/log.js';
import { Problem } from '../http/problem.js';
import { EncodedJson } from '../json/exact.js';
import { ContentPolicy } from './policies/content.policy.js';
import { ThinkingPolicy, type Edits } from './policies/thinking.policy.js';
import { ToolPolicy } from './policies/tool.policy.js';
import { TurnPolicy } from './policies/turn.policy.js';
import { WindowPolicy } from './policies/window.policy.js';
import { PrefixCache } from './prefixes/prefix.cache.js';
import type { Mended } from './prefixes/written.js';
import type { ReplayOptions, ReplayView } from './replay.dto.js';
import type { Context, History, Repair } from './steps/step.js';
import type { Tally } from './steps/tally.js';
import { warningsFor } from './steps/warnings.js';
import { REQUEST_END, writeRequest } from './steps/write-request.js';

const END = Buffer.from(REQUEST_END);

/** From a log to a request. It does no I/O: the same log and options give the same bytes. */
@Injectable()
export class ReplayPipeline {
  constructor(
    private readonly window: WindowPolicy,
    private readonly tools: ToolPolicy,
    private readonly thinking: ThinkingPolicy,
    private readonly content: ContentPolicy,
    private readonly turns: TurnPolicy,
    private readonly prefixes: PrefixCache,
  ) {}

  run(log: Log, options: ReplayOptions): ReplayView {
    // Repairs add words, so a window that just fitted may have to give way to the next smaller one.
    const target = targetOf(options.format ?? DEFAULT_FORMAT, options.model);
    for (let ceiling: number | undefined; ;) {
      const cuts: Repair[] = [];
      const { history, editedThrough } = this.window.select(log, options, ceiling, reportingTo(cuts, target));
      const replay = this.write({ ...log, editedThrough }, history, cuts, options, target);
      if (replay.estimatedTokens <= (options.maxTokens ?? Infinity)) return replay;
      ceiling = history.reduce((sum, { tokens }) => sum + tokens, -1);
    }
  }

  private write(log: Log, history: History, cuts: Repair[], options: ReplayOptions, target: Target): ReplayView {
    const edits = { editedThrough: log.editedThrough, deletedThrough: log.deletedThrough };
    const slot =
      log.threadPk === undefined
        ? undefined
        : {
            key: JSON.stringify([log.threadPk, options]),
            basis: JSON.stringify([log.revision, edits]),
          };
    const { written, end } = this.prefixes.write(slot, history, (stretch) =>
      this.mend(stretch, edits, options, target),
    );
    checkSendable(end.history, written.tally, target);
    return {
      format: target.format.name,
      request: new EncodedJson([...written.chunks, END]),
      lastSeq: log.lastSeq,
      revision: log.revision,
      estimatedTokens: written.tally.tokens,
      thinking: this.thinking.mode(end.history, written.tally, target),
      pendingToolCalls: end.pending.map(({ id, name, args }) => ({
        id: id ?? null,
        name,
        arguments: argumentsObject(args) ?? args,
      })),
      repairs: cuts.concat(written.repairs).sort((a, b) => (a.seq ?? 0) - (b.seq ?? 0)),
      warnings: warningsFor(end.history, written.tally, target),
    };
  }

  /** Whatever leaves a message out comes before whatever depends on a message's neighbours. */
  private mend(selected: History, edits: Edits, options: ReplayOptions, target: Target): Mended {
    const repairs: Repair[] = [];
    const context = reportingTo(repairs, target);
    const { history: paired, pending } = this.tools.pair(selected, options, context);
    const thought = this.thinking.keep(paired, edits, context);
    const standing = this.turns.supersede(this.content.carry(thought, context), options, context);
    const [system, shaped] = this.turns.shape(this.tools.label(standing, context), context);
    const history = this.thinking.fill(shaped, context);
    return { system, history, repairs, pending, ...writeRequest(system, history, context) };
  }
}

function reportingTo(repairs: Repair[], { format, model, family, rules }: Target): Context {
  return { format, model, family, rules, report: (code, { seq }, detail) => void repairs.push({ code, seq, detail }) };
}

function checkSendable(end: History, { messages }: Tally, { rules }: Target): void {
  const sendable = rules.userFirst ? end.some(({ role }) => role !== 'system') : messages > 0;
  if (!sendable) throw new Problem(409, 'nothing_to_replay', 'The history holds no message that can be sent.');
  if (messages > rules.maxMessages) {
    const detail = `The target takes ${rules.maxMessages} messages at most. Set maxMessages or maxTokens.`;
    throw new Problem(409, 'too_many_messages', detail);
  }
}
