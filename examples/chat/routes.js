// All that the page needs of a server. Each route gets the chat's id and the request's body.
// It loads a chat's first 1,000 messages; `keep.list` would page through more.
import { createUIMessageStreamResponse, generateId as generateMessageId, streamText } from 'ai';

export function routesOf(keep, model, userId) {
  const at = (path, body) => ({ params: { path }, body });
  const all = async (path, id) => (await keep.get(path, { params: { path: { id }, query: { limit: 1000 } } })).data;
  async function* chunksOf(streamId) {
    for await (const item of keep.follow(streamId)) if (item.type === 'event') yield item.event;
  }
  const follow = ({ streamId }) => createUIMessageStreamResponse({ stream: ReadableStream.from(chunksOf(streamId)) });
  return {
    async send(threadId, { messages }) {
      const { request } = await keep.turn({ threadId, userId, format: 'ai-sdk-ui', messages, whole: true });
      const reply = await keep.startReply(threadId, { threadId, format: 'ai-sdk-ui', model: model.modelId });
      const generate = (abortSignal) => streamText({ model, abortSignal, ...request });
      reply.store((signal) => generate(signal).toUIMessageStream({ generateMessageId })).catch(console.error);
      return follow(reply);
    },
    async stream(threadId) {
      const { data } = await keep.get('/v1/chat-objects', { params: { query: { threadId, status: 'running' } } });
      return data.length ? follow(data[0]) : undefined;
    },
    async load(id) {
      await keep.put('/v1/threads/{id}', at({ id }));
      return { rows: await all('/v1/threads/{id}/messages', id), branches: await all('/v1/threads/{id}/branches', id) };
    },
    switch: (id, { branchId }) => keep.post('/v1/threads/{id}/branches/{branchId}/switch', at({ id, branchId })),
    note: (id, { seq, metadata }) => keep.patch('/v1/threads/{id}/messages/{seq}', at({ id, seq }, { metadata })),
  };
}
