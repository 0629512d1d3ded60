// Finds how much of a history a thread already holds, and where.
import type { Meaning } from './meaning.js';
import type { MessageTree, Node } from './message-tree.js';

/** The first `count` messages of the history are stored, and end at `node`. */
export interface Match {
  count: number;
  node: Node;
  /** They begin inside the current line, and not at its start. */
  trimmed: boolean;
}

/** Only a thread that repeats itself without end takes this many steps to search, and no one stretch of it fits. */
const MAX_STEPS = 1_000_000;

export function match(tree: MessageTree, history: readonly Meaning[]): Match {
  const search = new Search(history);
  const fromStart = search.follow(tree.root);
  const first = tree.line.find(({ kind, meaning }) => kind === 'message' && meaning.said);
  const fitsLine = fromStart.count > 0 && !!first && search.beginsWith(first);
  const stretch = fitsLine ? undefined : search.soleStretch(tree.line);
  const trimmed = !!stretch && stretch.count > fromStart.count;
  return withSilentMessages({ ...(trimmed ? stretch : fromStart), trimmed }, history);
}

type Reach = Omit<Match, 'trimmed'>;

/** A place in the history: after `count` messages, and `offset` characters of what the next one says. */
interface Position {
  count: number;
  offset: number;
}

const START: Position = { count: 0, offset: 0 };

/** Compares by what is said, so it does not matter where either side parts one message from the next. */
class Search {
  private steps = 0;

  constructor(private readonly history: readonly Meaning[]) {}

  beginsWith(node: Node): boolean {
    return !!this.after(node, START);
  }

  /** The farthest that the history leads from `start`, on any line. Of equals, the one that leaves its line last. */
  follow(start: Node): Reach {
    let best: Reach = { count: 0, node: start };
    const pending = [{ node: start, from: START }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, from } = next;
      const end = this.after(node, from);
      if (!end) continue;
      if (!end.offset && end.count > best.count) best = { count: end.count, node };
      for (const child of node.children.toReversed()) pending.push({ node: child, from: end });
    }
    return best;
  }

  /** The stretch that fits a trimmed history better than any other, if it holds a reply. */
  soleStretch(line: readonly Node[]): Reach | undefined {
    const fitting: Reach[] = [];
    for (const node of line) {
      if (this.steps > MAX_STEPS) return undefined;
      if (node.kind === 'message' && node.meaning.said && this.beginsWith(node)) fitting.push(this.follow(node));
    }
    const [best, second] = fitting.sort((a, b) => b.count - a.count);
    if (!best || best.count === second?.count) return undefined;
    return this.history.slice(0, best.count).some(({ isReply, said }) => isReply && said) ? best : undefined;
  }

  /** Where `node` ends in the history, if it stands there at `from`. */
  private after({ kind, meaning }: Node, from: Position): Position | undefined {
    this.steps++;
    let { count, offset } = from;
    for (let rest = kind === 'message' ? meaning.said : ''; rest; count++, offset = 0, this.steps++) {
      const said = this.history[count]?.said.slice(offset);
      if (said === undefined || said.slice(0, rest.length) !== rest.slice(0, said.length)) return undefined;
      if (said.length > rest.length) return { count, offset: offset + rest.length };
      rest = rest.slice(said.length);
    }
    return { count, offset };
  }
}

/** Between others, a message that says nothing is passed over. After the last of them, it must be the same one. */
function withSilentMessages(found: Match, history: readonly Meaning[]): Match {
  let { count, node } = found;
  for (let thought = history[count]?.thought; thought; thought = history[++count]?.thought) {
    const same = messagesAfter(node).find(({ meaning }) => meaning.thought === thought);
    if (!same) break;
    node = same;
  }
  return { ...found, count, node };
}

/** The next message of each line that passes through `node`. */
function messagesAfter(node: Node): Node[] {
  const reached = [...node.children];
  for (const { kind, children } of reached) if (kind !== 'message') reached.push(...children);
  return reached.filter(({ kind }) => kind === 'message');
}
