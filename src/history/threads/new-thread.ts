import { randomUUID } from 'node:crypto';
import { Edits } from '../edits/edits.js';
import { eachCount } from '../usage/token-counts.js';
import { metadataText, tagsOf } from './metadata.js';
import type { ThreadInput } from './threads.dto.js';
import type { NewThread } from './threads.repository.js';

export function newThread(teamId: number, id: string | undefined, input: ThreadInput = {}): NewThread {
  const metadata = metadataText(input.metadata) ?? '{}';
  return {
    teamId,
    id: id ?? randomUUID(),
    userId: input.userId ?? null,
    parentId: input.parentId ?? null,
    metadata,
    tags: tagsOf(teamId, metadata),
    retentionDays: input.retentionDays ?? null,
    givenTitle: input.title ?? null,
    madeTitle: null,
    titleSeq: null,
    autoTitle: input.autoTitle ?? true,
    model: input.model ?? null,
    modelLocked: false,
    modelFromReply: false,
    lastSeq: 0,
    messageCount: 0,
    promptCount: 0,
    tokenTotal: 0,
    ...eachCount(() => 0),
    hasThinking: false,
    hasInlineMedia: false,
    promptSeq: null,
    promptHash: null,
    toolsHash: null,
    ...Edits.NONE.marks,
    version: 0,
    uncheckedSince: null,
  };
}
