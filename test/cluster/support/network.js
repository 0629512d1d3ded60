import { once } from 'node:events';
import net from 'node:net';

/** A way to a loopback port that can lose packets, which closes nothing and tells neither side. */
export class Network {
  links = new Set();
  down = false;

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
      from.on('data', (bytes) => link.lost || to.write(bytes)).on('close', () => link.lost || to.end());
    }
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
