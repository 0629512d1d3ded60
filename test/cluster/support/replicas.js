import { randomUUID } from 'node:crypto';
import { Api } from '../../support/api.js';
import { chunk } from '../../support/chat.js';
import { Service } from '../../support/service.js';

const ADMIN_KEY = `admin-${randomUUID()}`;

/** The same database, reached through another port. */
export const through = ({ port }, url) => Object.assign(new URL(url), { port }).href;

/** Starts a replica for each set of settings, all at once. */
export const startReplicas = (...settings) =>
  Promise.all(settings.map((own) => new Service({ ADMIN_KEY, LOG_LEVEL: 'warn', ...own }).start()));

/** Whatever was done to them, they must have answered no request with 500. */
export async function stopReplicas(replicas) {
  await Promise.all(replicas.map((replica) => replica.stop('SIGKILL')));
  expect(replicas.flatMap(({ log }) => log.filter(({ level }) => level === 'error'))).toEqual([]);
}

/** One new team's client for each replica. */
export async function clientsOf(replicas) {
  const { key, keyId } = await replicas[0].admin.newTeam();
  return replicas.map(({ url }) => Object.assign(new Api(url, key), { keyId }));
}

/** Registers the chat object `r`. */
export const begin = (api, body) => api.post('/v1/sessions/s/chat-objects', { streamId: 'r', ...body });

export const say = (api, content, finish) =>
  api.post('/v1/chat-objects/r/events', { events: [chunk({ content }, finish)] });
