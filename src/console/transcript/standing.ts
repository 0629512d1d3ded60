import type { LogHead } from '../../history/log/log.js';
import type { MessageRow } from '../../history/messages/message.entity.js';
import type { Standing } from './transcript.dto.js';

export function standingOf({ seq, isPrompt, branchId }: MessageRow, { leading, compaction }: LogHead): Standing {
  if (branchId) return 'set-aside';
  if (leading.some((message) => message.seq === seq)) return 'pinned';
  if (isPrompt) return 'replaced';
  return seq <= (compaction?.throughSeq ?? 0) ? 'compacted' : 'if-it-fits';
}
