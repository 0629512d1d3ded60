// Walks along a thread's branches. The current line goes by the id null.

/** Where a branch hangs: off message `afterSeq` of the line `parentId`. */
export interface Joint {
  id: string;
  parentId: string | null;
  afterSeq: number;
}

/** A message, and its line. */
export interface Place {
  branchId: string | null;
  seq: number;
}

/** The ids of the branches that hold `place`'s message in their history, or a later one of its line. */
export function hangingFrom(joints: readonly Joint[], { branchId, seq }: Place): string[] {
  const ids = new Set<string>();
  // A branch comes after its parent, since it hangs off a later message.
  for (const { id, parentId, afterSeq } of joints.toSorted((a, b) => a.afterSeq - b.afterSeq)) {
    const direct = parentId === branchId && afterSeq >= seq;
    if (direct || (parentId !== null && ids.has(parentId))) ids.add(id);
  }
  return [...ids];
}

/** The way back from `place`: the last message that it takes of each branch, and where it meets the current line. */
export function wayBack(joints: readonly Joint[], place: Place): { hops: Hop[]; meetsAt: number } {
  const byId = new Map(joints.map((joint) => [joint.id as string | null, joint]));
  const hops: Hop[] = [];
  let { seq } = place;
  for (let joint = byId.get(place.branchId); joint; joint = byId.get(joint.parentId)) {
    hops.push({ id: joint.id, throughSeq: seq });
    seq = joint.afterSeq;
  }
  return { hops, meetsAt: seq };
}

export interface Hop {
  id: string;
  throughSeq: number;
}
