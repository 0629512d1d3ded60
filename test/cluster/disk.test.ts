import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/api.js';
import { chat, range, user } from '../support/chat.js';
import { Service, temporaryFolder } from '../support/service.js';

const MIB = 1024 * 1024;
/** Text that does not compress. */
const megabyte = () => chat(user(randomBytes(MIB / 2).toString('hex')));

const folder = temporaryFolder();
const service = new Service(folder.settings);
let api;
beforeAll(async () => (api = await (await service.start()).admin.newTeam()));
afterAll(async () => {
  await service.stop('SIGKILL');
  folder.drop();
});

function sizeOf(name) {
  const root = path.join(folder.settings.DATA_DIR, 'postgres', name);
  const sizeOfFile = (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.size ?? 0;
  return fs.readdirSync(root, { recursive: true }).reduce((sum, file) => sum + sizeOfFile(file), 0);
}

test('the embedded database gives back the space of deleted threads, and keeps one file of its log', async () => {
  const before = sizeOf('base');
  const id = await api.thread(...range(10).map(megabyte));
  expect(sizeOf('base')).toBeGreaterThan(before + 8 * MIB);
  await api.ok('DELETE', `/v1/threads/${id}`);
  await eventually('the tables shrink', () => sizeOf('base') < before + 2 * MIB);
  await eventually('the log is cut', () => sizeOf('pg_wal') < 17 * MIB);
});

test('when its files cannot grow, the service exits with the cause, and loses nothing', async () => {
  const id = await api.thread(megabyte());
  execFileSync('prlimit', [`--pid=${service.child.pid}`, `--fsize=${12 * MIB}`]);
  let acknowledged = 1;
  const fill = async () => {
    while (acknowledged < 30) acknowledged = (await api.append(id, megabyte())).lastSeq;
  };
  await expect(fill()).rejects.toThrow();
  expect(await service.exited).toBe(1);
  expect(service.output).toMatch(/Threadkeep stops, since .* File too large.* make room/);

  await service.start();
  expect([0, 1]).toContain((await api.get(`/v1/threads/${id}`)).messageCount - acknowledged);
  await api.append(id, megabyte());
});
