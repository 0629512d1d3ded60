// What the page reads of the API's answers. /docs describes each field.

export interface Page<T> {
  data: T[];
  nextCursor: string | null;
}

export interface Thread {
  id: string;
  title: string | null;
  model: string | null;
  userId: string | null;
  metadata: Record<string, unknown>;
  messageCount: number;
  usage: { totalTokens: number };
  updatedAt: string;
}

export interface SearchHit {
  threadId: string;
  title: string | null;
  seq: number;
  role: string;
  createdAt: string;
  snippet: string;
}

/** Where a part is: its message, and its index there. */
export interface Place {
  seq: number;
  index: number;
}

export interface Call {
  kind: 'call';
  id?: string;
  name: string;
  text: string;
  pair?: Place;
}

export interface Result {
  kind: 'result';
  id?: string;
  name?: string;
  error: boolean;
  content: Part[];
  pair?: Place;
}

export interface Media {
  kind: 'media';
  name?: string;
  media: { type: string; mime?: string; bytes?: number; address?: string };
}

export type Part =
  | { kind: 'text'; text: string }
  | { kind: 'thinking'; text: string; sealed: boolean }
  | { kind: 'opaque'; name: string; text: string }
  | Call
  | Result
  | Media;

export interface Message {
  seq: number;
  role: string;
  format: string;
  isSystemPrompt: boolean;
  model: string | null;
  agent: string | null;
  status: 'complete' | 'interrupted';
  createdAt: string;
  parts: Part[];
}

export interface Compaction {
  throughSeq: number;
  summary: string;
}

export interface Repair {
  code: string;
  seq: number | null;
  detail: string;
}

export interface Replay {
  estimatedTokens: number;
  thinking: string;
  pendingToolCalls: { name: string }[];
  repairs: Repair[];
  warnings: { code: string; detail: string }[];
}

export interface ChatObject {
  streamId: string;
  sessionId: string;
  threadId: string | null;
  format: string;
  model: string | null;
  userInput: unknown;
  eventCount: number;
  createdAt: string;
}
