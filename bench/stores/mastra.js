import { Memory } from '@mastra/memory';
import { PostgresStore } from '@mastra/pg';
import { randomUUID } from 'node:crypto';

const resourceId = 'bench';
let clock = Date.now();

/** One of Mastra's messages for each of ours, so that every store holds as many. */
function toMastra(threadId, { role, content, tool_calls: calls, tool_call_id: toolCallId }) {
  const tool = (toolInvocation) => ({ type: 'tool-invocation', toolInvocation });
  const parts = calls?.map(({ id, function: { name, arguments: text } }) =>
    tool({ state: 'call', toolCallId: id, toolName: name, args: JSON.parse(text) }),
  ) ?? [
    toolCallId
      ? tool({ state: 'result', toolCallId, toolName: 'tool', args: {}, result: content })
      : { type: 'text', text: content },
  ];
  return {
    id: randomUUID(),
    threadId,
    resourceId,
    role: role === 'user' ? role : 'assistant',
    createdAt: new Date(clock++),
    content: { format: 2, parts },
  };
}

export async function open(connectionString) {
  const storage = new PostgresStore({ id: 'bench', connectionString });
  await storage.init();
  const memory = new Memory({ storage });
  const add = (id, messages) => memory.saveMessages({ messages: messages.map((message) => toMastra(id, message)) });
  return {
    async create(threadId, messages) {
      await memory.createThread({ threadId, resourceId });
      if (messages.length) await add(threadId, messages);
    },
    append: (id, message) => add(id, [message]),
    load: async (threadId) => (await memory.recall({ threadId, perPage: false })).messages,
    close: () => storage.close(),
  };
}
