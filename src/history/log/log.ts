import type { Message } from '../../formats/message.js';

/** How far back a reader needs the log: until either amount is passed. */
export interface Reach {
  messages: number;
  tokens: number;
}

export const WHOLE_LOG: Reach = { messages: Infinity, tokens: Infinity };

/** The part of a thread that a replay is made from. */
export interface Log {
  /** Logs of one thread and revision differ only by what was appended. A posted history has no thread. */
  threadPk?: number;
  revision: number;
  /** The system prompt, then the system messages that open the thread. */
  leading: readonly Message[];
  compaction?: { throughSeq: number; summary: string };
  /** The newest messages after `leading` and the compaction. */
  tail: readonly Message[];
  /** `tail` reaches back to the compaction, or to the start. */
  complete: boolean;
  /** The last user message before an incomplete tail. */
  opener?: Message;
  lastSeq: number;
  /** Totals for the whole thread, system prompts apart. Windows measure their steps from them. */
  messageTotal: number;
  tokenTotal: number;
  /** The last message that was stored before a compaction, a new system prompt or a deletion. */
  editedThrough: number;
  /** The same for deletions alone. */
  deletedThrough: number;
  /** The same for drops of unpaired results, which change only where windows start. */
  shiftedThrough: number;
}
