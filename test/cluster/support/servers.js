// PostgreSQL and PgBouncer as processes of the tests' own, on free loopback ports and in temporary folders.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { eventually } from '../../support/api.js';
import { freePort, query } from '../../support/service.js';

const DEBIAN = '/usr/lib/postgresql';
const newestOfDebian = (fs.existsSync(DEBIAN) ? fs.readdirSync(DEBIAN) : [])
  .sort((a, b) => b - a)
  .map((version) => path.join(DEBIAN, version, 'bin'))
  .find((folder) => fs.existsSync(path.join(folder, 'initdb')));

export const program = (name) => path.join(process.env.PG_BIN ?? newestOfDebian ?? '', name);

/** Both programs refuse to run as root. */
const idOfPostgres = (flag) => Number(execFileSync('id', [flag, 'postgres']));
const OWNER = process.getuid() === 0 ? { uid: idOfPostgres('-u'), gid: idOfPostgres('-g') } : {};

class Server {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'threadkeep-cluster-'));
  options = { ...OWNER, cwd: this.folder, env: { PATH: `${process.env.PATH}:/usr/sbin` } };

  constructor(port) {
    this.port = port;
    this.url = `postgres://postgres@127.0.0.1:${port}/postgres`;
    if (OWNER.uid) fs.chownSync(this.folder, OWNER.uid, OWNER.gid);
  }

  async run(command, args) {
    let log = '';
    this.child = spawn(command, args, { ...this.options, stdio: ['ignore', 'ignore', 'pipe'] });
    this.child.stderr.on('data', (chunk) => (log += chunk));
    await once(this.child, 'spawn');
    this.exited = once(this.child, 'close');
    await eventually(`${command} answers`, () => {
      if (this.child.exitCode !== null) throw new Error(`${command} exited: ${log}`);
      return query(this.url, 'SELECT 1').catch(() => false);
    });
    return this;
  }

  /** To PostgreSQL, SIGINT is a clean shutdown, and SIGQUIT a crash that it must recover from. */
  async stop(signal = 'SIGQUIT') {
    this.child.kill(signal);
    await this.exited;
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

export class Postgres extends Server {
  static async create() {
    const server = new Postgres(await freePort());
    const args = ['-D', 'data', '-U', 'postgres', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync'];
    execFileSync(program('initdb'), args, server.options);
    return server.start();
  }

  start() {
    return this.run(program('postgres'), ['-D', 'data', '-h', '127.0.0.1', '-p', String(this.port), '-k', '']);
  }

  /** Runs `work` while the server's processes stand still: connections stay open, and nothing answers. */
  async frozen(work) {
    const { pid } = this.child;
    this.child.kill('SIGSTOP');
    await eventually('the server stands still', () => /^State:\s+T/m.test(fs.readFileSync(`/proc/${pid}/status`)));
    // `pg_stat_activity` would miss a child that is still starting.
    const children = fs.readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g);
    const signal = (name) => {
      // The stopped parent reaps no child, so each of these ids is still the server's.
      for (const child of children) process.kill(Number(child), name);
    };
    try {
      signal('SIGSTOP');
      await work();
    } finally {
      signal('SIGCONT');
      this.child.kill('SIGCONT');
    }
  }
}

export class PgBouncer extends Server {
  /** Its pool is smaller than one replica's, so consecutive transactions land on different connections. */
  static async before(postgres) {
    const server = new PgBouncer(await freePort());
    const settings = `[databases]
* = host=127.0.0.1 port=${postgres.port} user=postgres
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${server.port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
server_login_retry = 1
`;
    fs.writeFileSync(path.join(server.folder, 'pgbouncer.ini'), settings, { mode: 0o644 });
    return server.start();
  }

  start() {
    return this.run('pgbouncer', ['pgbouncer.ini']);
  }

  stop() {
    return super.stop('SIGKILL');
  }
}
