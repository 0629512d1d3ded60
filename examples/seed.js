// Makes a few made-up threads to look at in the inspector. A thread that is there already is left alone.
import { connect } from './support/connect.js';
import { THREADS } from './support/seed-threads.js';

const keep = await connect();

async function fill({ id, thread, appends, compaction }) {
  const params = { path: { id } };
  const { lastSeq } = await keep.put('/v1/threads/{id}', { params, body: { ...thread, autoTitle: false } });
  if (lastSeq) return 'kept';
  for (const append of appends) await keep.append(id, append);
  if (compaction) await keep.post('/v1/threads/{id}/compactions', { params, body: compaction });
  return 'made';
}

/** Nobody ends this reply, so it runs until it is cancelled or its hour is up. */
async function leaveRunning({ id: threadId, running: { model, words } }) {
  const { data } = await keep.get('/v1/chat-objects', { params: { query: { threadId, status: 'running' } } });
  if (data.length) return;
  const { streamId } = await keep.startReply('seed', { threadId, model, leaseSeconds: 3600 });
  const events = words.split(/(?= )/).map((content) => ({ model, choices: [{ index: 0, delta: { content } }] }));
  await keep.post('/v1/chat-objects/{streamId}/events', { params: { path: { streamId } }, body: { events } });
}

for (const seed of THREADS) {
  const outcome = await fill(seed);
  if (seed.running) await leaveRunning(seed);
  console.log(`${outcome}  ${seed.id.padEnd(20)}${seed.thread.title}`);
}
console.log(`\nOpen ${new URL('/console', keep.url)} with the same key.`);
