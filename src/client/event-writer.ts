import { sleep } from './portable.js';
import { isPassing } from './retry.js';
import { toJson } from './to-json.js';
import type { Transport } from './transport.js';

const BATCH_EVENTS = 1000;

export interface Pace {
  /** How long events gather before they are sent; 100 by default. */
  batchMs: number;
  /** The longest silence. A quiet stream learns of a cancel this late; 5,000 by default, or a third of the lease. */
  heartbeatMs: number;
}

/** Sends a chat object's events in the background, one batch at a time, and keeps its lease in between. */
export class EventWriter {
  private readonly waiting: Record<string, unknown>[] = [];
  private readonly stopped = new AbortController();
  private readonly running: Promise<void>;
  private offset = 0;
  private lastCall = 0;

  constructor(
    private readonly transport: Transport,
    private readonly params: { path: { streamId: string } },
    private readonly pace: Pace,
    onRefusal: (error: unknown) => void,
  ) {
    this.running = this.run().catch(onRefusal);
  }

  /** It keeps a copy, since some SDKs go on changing an event that they have handed out. */
  add(event: object): void {
    this.waiting.push(JSON.parse(toJson(event)) as Record<string, unknown>);
  }

  stop(): Promise<void> {
    this.stopped.abort();
    return this.running;
  }

  async flush(): Promise<void> {
    while (this.waiting.length) await this.sendBatch();
  }

  private async run(): Promise<void> {
    const { batchMs, heartbeatMs } = this.pace;
    const { signal } = this.stopped;
    for (;;) {
      await sleep(Math.min(batchMs, heartbeatMs), signal).catch(() => {});
      if (signal.aborted) return;
      if (!this.waiting.length && Date.now() - this.lastCall < heartbeatMs) continue;
      this.lastCall = Date.now();
      // While the service is away the reply goes on, and its events wait here.
      await (this.waiting.length ? this.sendBatch() : this.heartbeat()).catch((error: unknown) => {
        if (!isPassing(error)) throw error;
      });
    }
  }

  private async sendBatch(): Promise<void> {
    const body = { offset: this.offset, events: this.waiting.slice(0, BATCH_EVENTS) };
    const init = { params: this.params, body, repeatable: true };
    await this.transport.call('post', '/v1/chat-objects/{streamId}/events', init);
    this.offset += this.waiting.splice(0, body.events.length).length;
  }

  private heartbeat(): Promise<unknown> {
    return this.transport.call('post', '/v1/chat-objects/{streamId}/heartbeat', { params: this.params });
  }
}
