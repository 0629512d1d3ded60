import { OutcomeView } from '../../history/messages/messages.dto.js';
import { ThreadInput } from '../../history/threads/threads.dto.js';
import { Example, OR_NULL, Shows } from '../../http/describe.js';
import { Flag, Name, Prose } from '../../http/fields.js';

@Example({ title: 'Trip planning' })
export class SessionThreadInput extends ThreadInput {
  @Flag("Make it the session's active thread; true by default.") activate?: boolean;
}

@Example({ threadId: 'demo' })
export class ActiveThreadInput {
  @Name('The thread to switch to.', { required: true }) threadId!: string;
}

@Example({ role: 'user', content: 'Plan my trip to Lisbon' })
export class SessionMessageInput {
  @Prose('`user`, `assistant` or `system`.', { required: true }) role!: string;
  @Prose('The text.', { required: true }) content!: string;
}

export class SessionView {
  @Shows('string', "The session's id.") id!: string;
  @Shows('string', 'Where its messages go.', OR_NULL) activeThreadId!: string | null;
}

export class SessionMessageView extends OutcomeView {
  @Shows('string', 'The thread that got the message.') threadId!: string;
}
