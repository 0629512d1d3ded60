import { once } from 'node:events';
import net from 'node:net';

/** In PostgreSQL's protocol: how an answer ends inside a transaction, and what a server says as it shuts down. */
const IN_TRANSACTION = Buffer.from('Z\0\0\0\x05T');
const FIELDS = 'SFATAL\0C57P01\0Mterminating connection\0\0';
const GOODBYE = Buffer.from(`E\0\0\0${String.fromCharCode(FIELDS.length + 4)}${FIELDS}`);

/** A way to a loopback port that can hang up, or lose packets, which closes nothing and tells neither side. */
export class Network {
  links = new Set();
  down = false;
  /** Counts down answers inside transactions. The last one has the server's goodbye in the same packet. */
  answersLeft = Infinity;

  static async to(port) {
    const network = new Network();
    network.server = net.createServer((near) => network.link(near, port)).listen(0, '127.0.0.1');
    await once(network.server, 'listening');
    network.port = network.server.address().port;
    return network;
  }

  link(near, port) {
    const far = net.connect(port, '127.0.0.1');
    const link = { near, far, lost: this.down };
    this.links.add(link);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.setNoDelay().on('error', () => {});
      from.on('data', (bytes) => link.lost || this.carry(bytes, to)).on('close', () => link.lost || to.end());
    }
  }

  carry(bytes, to) {
    const last = bytes.subarray(-IN_TRANSACTION.length).equals(IN_TRANSACTION) && --this.answersLeft === 0;
    if (last) to.end(Buffer.concat([bytes, GOODBYE]));
    else to.write(bytes);
  }

  /** The connections that are open now never carry anything again, as when a machine is gone. */
  loseConnections() {
    for (const link of this.links) link.lost = true;
  }

  /** Runs `work` while new connections are lost too. */
  async blackHole(work) {
    this.down = true;
    this.loseConnections();
    await work().finally(() => (this.down = false));
  }

  close() {
    for (const { near, far } of this.links) for (const socket of [near, far]) socket.destroy();
    return once(this.server.close(), 'close');
  }
}
