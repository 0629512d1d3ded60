import { Injectable } from '@nestjs/common';
import { opensExchange } from '../../formats/message.js';
import type { Log } from '../../history/log/log.js';
import { Problem } from '../../http/problem.js';
import { safeCuts } from '../steps/safe-cuts.js';

/** Where a history may be cut for a summary. */
@Injectable()
export class CompactionPolicy {
  checkCutoff({ tail }: Log, throughSeq: number): void {
    const safe = safeCuts(tail);
    if (safe[tail.findLastIndex((message) => (message.seq ?? 0) <= throughSeq) + 1]) return;
    const distance = (seq: number) => Math.abs(seq - throughSeq);
    const nearestSafeSeq = tail
      .flatMap((message, index) => (safe[index + 1] ? (message.seq ?? []) : []))
      .reduce<number | null>((best, seq) => (best === null || distance(seq) < distance(best) ? seq : best), null);
    throw new Problem(409, 'unsafe_cutoff', `A cut after message ${throughSeq} would split a tool exchange.`, {
      nearestSafeSeq,
    });
  }

  /** How many messages of the tail to summarise so that at most `keepTokens` stay, whole exchanges if possible. */
  plan({ tail }: Log, keepTokens: number): number {
    const safe = safeCuts(tail);
    let tokens = 0;
    const from = tail.findLastIndex((message) => (tokens += message.tokens) > keepTokens) + 1;
    const cuts = safe.flatMap((isSafe, index) => (isSafe && index > 0 ? index : []));
    const fitting = cuts.filter((index) => index >= from);
    const count = fitting.find((index) => tail[index] && opensExchange(tail[index])) ?? fitting[0] ?? cuts.at(-1);
    if (from && count) return count;
    throw new Problem(
      409,
      'nothing_to_compact',
      from ? 'The history has no safe cut yet.' : 'The history already fits keepTokens.',
    );
  }
}
