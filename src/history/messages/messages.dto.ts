import { FORMAT_NAMES, ROLES, type FormatName, type Role } from '../../formats/message.js';
import { Example, MAY_LACK, NotEmpty, OR_NULL, Shows } from '../../http/describe.js';
import { Choice, Name, Nested, Verbatim, Whole } from '../../http/fields.js';
import { PageQuery } from '../../http/paging.js';
import { raw, RawJson } from '../../json/exact.js';
import { TokensView, tokensView } from '../threads/threads.dto.js';
import type { MessageRow } from './message.entity.js';

export const MESSAGE_STATUSES = ['complete', 'interrupted'] as const;
const OUTCOMES = ['title_set', 'assistant_locked_model', 'message_added'] as const;

export class UsageInput {
  @Whole('All input, cached or not.', 0) inputTokens?: number;
  @Whole('All output, thinking included.', 0) outputTokens?: number;
  @Whole('Ignored: it is the sum of the two.', 0, Number.MAX_SAFE_INTEGER) totalTokens?: number;
  @Whole('The part of the input that was read from the prompt cache.', 0) cacheReadTokens?: number;
  @Whole('The part of the input that was written to it.', 0) cacheWriteTokens?: number;
  @Whole('The part of the output that was thinking.', 0) reasoningTokens?: number;
  @Verbatim("The provider's own usage object.", 'object') raw?: RawJson;
}

/** A history in a provider's format. */
export class HistoryInput {
  @Choice('The format of `system` and `messages`; `openai-chat` by default.', FORMAT_NAMES) format?: FormatName;
  @Verbatim('The system prompt, as the format has it.', 'any') system?: RawJson;
  @Verbatim("Messages, contents or items, as the provider's SDK has them.", 'list') messages?: RawJson;
  @Verbatim('The tool definitions, as the format has them. The latest count, and `[]` removes them.', 'any')
  tools?: RawJson;
  @Name('The model that wrote the assistant messages.') model?: string;
}

@Example({ messages: [{ role: 'assistant', content: 'It is in Leeds.' }], model: 'gpt-5' })
@NotEmpty()
export class AppendInput extends HistoryInput {
  @Verbatim("A provider's whole response body. Its reply is stored after `messages`.", 'object') response?: RawJson;
  @Name('The author, in a network of agents.') agent?: string;
  @Verbatim('Your own data, kept on each of these messages.', 'object') metadata?: RawJson;
  @Name("Why the last assistant message ended; by default the response's reason.") stopReason?: string;
  @Nested("What the last assistant message cost; by default the response's usage.", UsageInput) usage?: UsageInput;
  @Whole("Refuse with 409 unless this is the thread's `lastSeq`.", 0) expectedLastSeq?: number;
  @Whole(
    "The `revision` of the replay that the reply answers. If the thread was edited since, Claude's thinking is not replayed.",
    0,
  )
  madeOnRevision?: number;
}

export class MessagesQuery extends PageQuery {
  @Choice('Oldest first (`asc`, the default) or newest first.', ['asc', 'desc']) order?: 'asc' | 'desc';
  @Whole('Only messages after this `seq`.', 0) afterSeq?: number;
  @Whole('Only messages in front of this `seq`.', 0) beforeSeq?: number;
  @Name("This branch's own messages, in place of the current line's.") branch?: string;
}

@Example({ metadata: { rating: 'up' } })
export class MessagePatch {
  @Verbatim('Keys to merge into its metadata; `null` removes one.', 'object', { required: true }) metadata!: RawJson;
}

export class OutcomeView {
  @Shows('integer', "The message's number in its thread.") seq!: number;
  @Shows(OUTCOMES, 'What the message did to the thread.') type!: (typeof OUTCOMES)[number];
  @Shows('string', 'With `title_set`.', MAY_LACK) newTitle?: string;
}

export class AppendView {
  @Shows('integer', "The thread's `lastSeq` afterwards.") lastSeq!: number;
  @Shows([OutcomeView], 'One for each message stored.') results!: OutcomeView[];
}

export class UsageView extends TokensView {
  @Shows('object', "The provider's own usage object.", OR_NULL) raw!: RawJson | null;
}

export class MessageView {
  @Shows('integer', 'Its number in the thread, from 1; never reused.') seq!: number;
  @Shows('string', 'The branch that it is set aside in.', OR_NULL) branchId!: string | null;
  @Shows(ROLES, 'A message that holds only tool results is `tool` in every format.') role!: Role;
  @Shows(FORMAT_NAMES, 'The format of `message`.') format!: FormatName;
  @Shows('boolean', 'True if it came as `system`.') isSystemPrompt!: boolean;
  @Shows('string', 'What wrote it, for an assistant message.', OR_NULL) model!: string | null;
  @Shows('string', 'Its author in a network of agents.', OR_NULL) agent!: string | null;
  @Shows(MESSAGE_STATUSES, '`interrupted`: the text of a reply that did not finish.')
  status!: (typeof MESSAGE_STATUSES)[number];
  @Shows('string', "The provider's reason for ending the reply.", OR_NULL) stopReason!: string | null;
  @Shows(UsageView, 'On the last message of a reply.', OR_NULL) usage!: UsageView | null;
  @Shows('object', 'Your own data, as it was sent.', OR_NULL) metadata!: RawJson | null;
  @Shows('time', 'When it was stored.') createdAt!: Date;
  @Shows('json', 'The value as it was sent.') message!: RawJson;
}

export const messageView = (row: MessageRow): MessageView => ({
  seq: row.seq,
  branchId: row.branchId,
  role: row.role,
  format: row.format,
  isSystemPrompt: row.isPrompt,
  model: row.model,
  agent: row.agent,
  status: row.interrupted ? 'interrupted' : 'complete',
  stopReason: row.stopReason,
  usage: row.inputTokens === null ? null : { ...tokensView(row), raw: raw(row.rawUsage) },
  metadata: raw(row.metadata),
  createdAt: row.createdAt,
  message: new RawJson(row.body),
});
