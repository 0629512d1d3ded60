import type { Joint } from '../../history/branches/joints.js';
import type { MessageRow } from '../../history/messages/message.entity.js';
import type { Meaning } from './meaning.js';

/** A stored message, as far as a comparison needs it. */
export interface Node {
  seq: number;
  branchId: string | null;
  /** A `note` is a system message in front of the conversation. Only a `message` is compared. */
  kind: 'root' | 'prompt' | 'note' | 'message';
  meaning: Meaning;
  parent?: Node;
  /** The next on its own line comes first, then the start of each branch that hangs off it. */
  children: Node[];
  /** Nothing but prompts and notes has come so far. */
  opening: boolean;
}

/** What a node takes in memory beyond its text. */
const NODE_BYTES = 250;

/** All lines of a thread. */
export class MessageTree {
  readonly root: Node = {
    seq: 0,
    branchId: null,
    kind: 'root',
    meaning: { said: '', isReply: false },
    children: [],
    opening: true,
  };
  /** The current line, without the root. */
  readonly line: Node[] = [];
  bytes = NODE_BYTES;

  private readonly afterSeqs: ReadonlyMap<string, number>;
  private readonly bySeq = new Map<number, Node>();
  private readonly branchEnds = new Map<string, Node>();

  constructor(joints: readonly Joint[]) {
    this.afterSeqs = new Map(joints.map(({ id, afterSeq }) => [id, afterSeq]));
  }

  get end(): Node {
    return this.line.at(-1) ?? this.root;
  }

  get lastMessage(): Node | undefined {
    return this.line.findLast(({ kind }) => kind === 'message');
  }

  /** Messages must come in the order of their `seq`. One that is there already is ignored. */
  add(
    { seq, branchId, role, isPrompt }: Pick<MessageRow, 'seq' | 'branchId' | 'role' | 'isPrompt'>,
    meaning: Meaning,
  ): void {
    if (this.bySeq.has(seq)) return;
    const parent = branchId === null ? this.end : this.endOf(branchId);
    const opening = parent.opening && role === 'system';
    const kind = isPrompt ? 'prompt' : opening ? 'note' : 'message';
    const node: Node = { seq, branchId, kind, meaning, parent, children: [], opening };
    if (parent.branchId === branchId) parent.children.unshift(node);
    else parent.children.push(node);
    if (branchId === null) this.line.push(node);
    else this.branchEnds.set(branchId, node);
    this.bySeq.set(seq, node);
    this.bytes += NODE_BYTES + meaning.said.length;
  }

  private endOf(branchId: string): Node {
    return this.branchEnds.get(branchId) ?? this.bySeq.get(this.afterSeqs.get(branchId) ?? 0) ?? this.root;
  }
}

/** The next on the same line. */
export const nextOf = ({ branchId, children: [first] }: Node): Node | undefined =>
  first?.branchId === branchId ? first : undefined;

/** From the root to `node`, both included. */
export function pathTo(node: Node): Node[] {
  const path: Node[] = [];
  for (let step: Node | undefined = node; step; step = step.parent) path.push(step);
  return path.reverse();
}
