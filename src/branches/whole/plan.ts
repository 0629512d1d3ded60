// What it takes to make a thread's current line equal to a history. It does no I/O.
import { match, type Match } from './match.js';
import { nextOf, pathTo, type MessageTree, type Node } from './message-tree.js';
import type { SentHistory } from './sent-history.js';

export interface Plan {
  /** Where the current line must end before the new messages are added. */
  tip: Node;
  /** How many of the history's messages the line then holds. */
  stored: number;
  trimmed: boolean;
  storesPrompt: boolean;
  /** The notes at the thread's start that the history's prompt replaces. */
  replacedNotes: Node[];
}

/** `grownAt` is the place in the history, if any, of a grown version of the line's last message. */
export function planFor(tree: MessageTree, { messages, prompt }: SentHistory, grownAt?: number): Plan {
  const meanings = messages.map(({ meaning }) => meaning);
  const { count, node, trimmed } = matchGrown(tree, meanings, grownAt) ?? match(tree, meanings);
  const tip = withPromptsAfter(node === tree.root ? openingOf(tree) : node, !prompt);

  const path = prompt ? pathTo(tip) : [];
  const notes = path.filter(({ kind }) => kind === 'note');
  const inForce = [...path.filter(({ kind }) => kind === 'prompt').slice(-1), ...notes];
  const storesPrompt = !!prompt && (inForce.length !== 1 || inForce[0]?.meaning.said !== prompt.meaning.said);
  return { tip, stored: count, trimmed, storesPrompt, replacedNotes: storesPrompt ? notes : [] };
}

/** The grown message stands in for its earlier self, but counts as new: the append then replaces the one by the other. */
function matchGrown(tree: MessageTree, meanings: Node['meaning'][], grownAt: number | undefined): Match | undefined {
  const last = tree.lastMessage;
  if (!last || grownAt === undefined) return undefined;
  const found = match(tree, [...meanings.slice(0, grownAt), last.meaning]);
  return found.node === last && found.count > grownAt ? { ...found, count: grownAt } : undefined;
}

/** What stays of a line whose first message differs: its notes, or else its first prompt. */
function openingOf({ line, root }: MessageTree): Node {
  const [first] = line;
  return line.findLast(({ kind }) => kind === 'note') ?? (first?.kind === 'prompt' ? first : root);
}

/**
 * A prompt goes aside with the message that was written under it. It stays if there is no such message,
 * or if the history brings none in its place.
 */
function withPromptsAfter(node: Node, bringsNone: boolean): Node {
  let end = node;
  for (let next = nextOf(end); next?.kind === 'prompt'; next = nextOf(end)) end = next;
  return bringsNone || !nextOf(end) ? end : node;
}
