// Compiled by package.test.ts in a project that has no SDK, and never run.
import { Threadkeep, ThreadkeepError } from 'threadkeep/client';

const keep = new Threadkeep({ key: 'key' });
const params = { path: { id: 'demo' } };

export async function replays() {
  const turn = await keep.turn({ format: 'anthropic', messages: [{ role: 'user', content: 'Hi' }] });
  turn.threadId satisfies string;
  turn.request.messages satisfies unknown[];
  // @ts-expect-error The request's own fields are still known.
  void turn.request.contents;
  // @ts-expect-error There is no such format.
  await keep.replay('demo', { format: 'cohere' });
  // @ts-expect-error There is no such option.
  await keep.replay('demo', { maxToken: 1 });
}

export async function routes() {
  (await keep.post('/v1/threads')).id satisfies string;
  (await keep.put('/v1/threads/{id}', { params, body: { title: 'T' } })).lastSeq satisfies number;
  (await keep.get('/v1/export')) satisfies string;
  (await keep.delete('/v1/threads/{id}', { params })) satisfies undefined;
  await keep.post('/v1/import', { body: '{"messages": []}' });
  // @ts-expect-error The id is missing.
  await keep.get('/v1/threads/{id}');
  // @ts-expect-error The body is missing.
  await keep.post('/v1/threads/{id}/rewind', { params });
  // @ts-expect-error There is no such field.
  await keep.patch('/v1/threads/{id}', { params, body: { title: 'T', colour: 'red' } });
  // @ts-expect-error There is no such route.
  await keep.get('/v1/thread');
}

export async function lists() {
  for await (const thread of keep.list('/v1/threads', { params: { query: { filters: { 'metadata.a': 'b' } } } })) {
    thread.title satisfies string | null;
    // @ts-expect-error It may be null.
    thread.title satisfies string;
  }
  // @ts-expect-error It is no list.
  keep.list('/v1/team');
}

export const safeCut = (error: unknown) => error instanceof ThreadkeepError && error.problem.nearestSafeSeq;
