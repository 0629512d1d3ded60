// What the page reads of the API's answers. /docs describes each field.

export interface Page<T> {
  data: T[];
  nextCursor: string | null;
}

export interface Key {
  team: string;
  name: string | null;
  readOnly: boolean;
}

export type Metadata = Record<string, unknown>;

export interface Thread {
  id: string;
  title: string | null;
  model: string | null;
  userId: string | null;
  parentId: string | null;
  metadata: Metadata;
  messageCount: number;
  usage: { totalTokens: number };
  updatedAt: string;
}

export interface Overview extends Thread {
  onHold: boolean;
  version: number;
  childCount: number;
  branchCount: number;
  failedCount: number;
  toolCount: number;
  toolsHash: string | null;
}

export interface Branch {
  afterSeq: number;
  firstSeq: number;
  messageCount: number;
  createdAt: string;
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
  media: {
    type: string;
    mime?: string;
    bytes?: number;
    address?: string;
    fileId?: string;
    width?: number;
    height?: number;
    pages?: number;
    flaw?: string;
  };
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
  standing: 'pinned' | 'if-it-fits' | 'compacted' | 'replaced' | 'set-aside';
  versions: number[];
  metadata: Metadata | null;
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
  fileId?: string;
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
  status: string;
  format: string;
  model: string | null;
  userInput: unknown;
  metadata: Metadata | null;
  eventCount: number;
  createdAt: string;
  lastCallAt: string;
  error: string | null;
}

/** An option of a replay, as the OpenAPI document describes it. */
export interface OptionSchema {
  type: string;
  description: string;
  enum?: string[];
}

export interface OpenApi {
  components: { schemas: { ReplayOptions: { properties: Record<string, OptionSchema> } } };
}
