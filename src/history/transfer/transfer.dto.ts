// The lines of an export file. docs/export.md describes the format.
import { FORMAT_NAMES, ROLES, type FormatName } from '../../formats/message.js';
import { Shows } from '../../http/describe.js';
import { Choice, Flag, Moment, Name, Nested, Prose, Verbatim, Whole } from '../../http/fields.js';
import { RawJson } from '../../json/exact.js';
import { MessageDetails } from '../messages/message.entity.js';
import { HistoryInput, MESSAGE_STATUSES, UsageInput } from '../messages/messages.dto.js';
import { ThreadInput } from '../threads/threads.dto.js';

export const EXPORT_VERSION = 2;

const REQUIRED = { required: true };
/** Well short of the column's limit, so that the thread can still be appended to. */
const MAX_SEQ = 2 ** 30;
const Type = () => Prose('The kind of line.', REQUIRED);

export class ThreadLine extends ThreadInput {
  @Type() type!: 'thread';
  @Whole("The export format's version.", 1, undefined, REQUIRED) version!: number;
  @Name("The thread's id.", REQUIRED) id!: string;
  @Whole('The highest `seq` ever given out.', 0, MAX_SEQ, REQUIRED) lastSeq!: number;
  @Flag('The first reply set `model`, and not the caller.') modelFromReply?: boolean;
  @Whole('How often it was edited.', 0, MAX_SEQ) revision?: number;
  @Whole('The revision that last changed stored messages.', 0, MAX_SEQ) logRevision?: number;
  @Whole("`lastSeq` when the history under Claude's thinking last changed.", 0, MAX_SEQ) changedThrough?: number;
  @Whole('`lastSeq` at the last deletion.', 0, MAX_SEQ, REQUIRED) deletedThrough!: number;
  @Whole('`lastSeq` at the last drop of unpaired results.', 0, MAX_SEQ) shiftedThrough?: number;
  @Moment('When it was made.', REQUIRED) createdAt!: string;
  @Moment('Its last activity.', REQUIRED) updatedAt!: string;
  @Choice('The format of `tools`.', FORMAT_NAMES) toolsFormat?: FormatName;
  @Verbatim('Its tool definitions.', 'any') tools?: RawJson;
}

export class BranchLine {
  @Type() type!: 'branch';
  @Name('Its id, which its messages and compactions name.', REQUIRED) id!: string;
  @Whole('The message that it hangs off; 0 for none.', 0, MAX_SEQ, REQUIRED) afterSeq!: number;
  @Moment('When it was set aside.', REQUIRED) createdAt!: string;
}

export class MessageLine extends MessageDetails {
  @Type() type!: 'message';
  @Whole('Its number in the thread.', 1, MAX_SEQ, REQUIRED) seq!: number;
  @Choice('For readers of the file; import works it out anew.', ROLES) role?: string;
  @Choice('The format of `message`.', FORMAT_NAMES, REQUIRED) format!: FormatName;
  @Flag('It came as `system`.') isSystemPrompt?: boolean;
  @Choice('Whether the reply finished.', MESSAGE_STATUSES) status?: string;
  @Nested('What it cost.', UsageInput) usage?: UsageInput;
  @Verbatim("The caller's data.", 'object') metadata?: RawJson;
  @Moment('When it was stored.', REQUIRED) createdAt!: string;
  @Verbatim('The value as it was sent.', 'any', REQUIRED) message!: RawJson;
}

export class CompactionLine {
  @Type() type!: 'compaction';
  @Name('The branch that it is set aside in.') branchId?: string;
  @Whole('The last message that it covers.', 0, MAX_SEQ, REQUIRED) throughSeq!: number;
  @Whole("The thread's `lastSeq` when it was made.", 1, MAX_SEQ, REQUIRED) atSeq!: number;
  @Prose('The summary.', REQUIRED) summary!: string;
  @Moment('When it was made.', REQUIRED) createdAt!: string;
}

export class EndLine {
  @Type() type!: 'end';
  @Whole('How many lines stand between the thread line and this one.', 0, undefined, REQUIRED) lines!: number;
}

/** A whole conversation on one line, as in a fine-tuning file. A bad value in one of these fields stops the import. */
export class PlainLine extends HistoryInput {
  @Name("The thread's id; by default a digest of the line.") id?: string;
  @Name('Whose thread it is.') userId?: string;
  @Verbatim("The thread's metadata.", 'object') metadata?: RawJson;
}

export class ExportQuery {
  @Name("Only this user's threads.") userId?: string;
}

export class ImportView {
  @Shows('integer', 'Threads that were stored.') imported!: number;
  @Shows('integer', 'Threads whose id the team already had.') skipped!: number;
  @Shows('strings', 'Fields of plain lines that are no part of a thread, or whose value could not be read.')
  ignoredFields!: string[];
}
