import type { Message, Page, Thread } from '../answers.js';
import { threadPath, type Api } from '../api.js';
import { badge, facts, fill, h } from '../lib/dom.js';
import { poll } from '../lib/poll.js';
import { Loader } from '../lib/states.js';
import { clip, count } from '../lib/words.js';
import { ReplayPane } from '../replay/replay-pane.js';
import { currentRoute, type Route } from '../route.js';
import { RunningReplies } from '../running/running-replies.js';
import { Transcript } from '../transcript/transcript.js';

const METADATA_SHOWN = 8;

/** One thread: its transcript and running replies beside its replay, kept up to date. */
export class ThreadView {
  readonly element = h('div.thread');
  private readonly heading = h('header.heading');
  private panes?: { transcript: Transcript; replay: ReplayPane };

  constructor(
    private readonly api: Api,
    readonly id: string,
    signal: AbortSignal,
  ) {
    void new Loader(this.element, 'This thread cannot be opened', signal).run((signal) => this.open(signal));
  }

  follow(route: Route): void {
    this.panes?.transcript.show(Number(route.seq) || undefined);
    this.panes?.replay.follow(route);
  }

  private async open(signal: AbortSignal): Promise<void> {
    const { api, id } = this;
    const path = threadPath(id);
    const [thread, newest, formats] = await Promise.all([
      api.get<Thread>(path, {}, signal),
      api.get<Page<Message>>(`${path}/transcript`, { order: 'desc', limit: 10 }, signal),
      api.get<string[]>('/console/formats', {}, signal),
    ]);
    const lastReply = newest.data.find(({ model }) => model) ?? newest.data[0];
    const own = { format: lastReply?.format, model: lastReply?.model ?? thread.model ?? undefined };
    const running = new RunningReplies(api, signal, id);
    const transcript = new Transcript(api, id, running.element, signal);
    const replay = new ReplayPane(api, id, { formats, own }, (repairs) => transcript.annotate(repairs), signal);
    const problem = h('p.problem', { role: 'alert' });
    this.panes = { transcript, replay };
    this.describe(thread);
    fill(
      this.element,
      h('section.transcript', { ariaLabel: 'Transcript' }, this.heading, problem, transcript.element),
      replay.element,
    );
    this.follow(currentRoute());

    let shown = thread;
    const refresh = async () => {
      const pause = await transcript.keepingToEnd(() => running.refresh());
      const now = await api.get<Thread>(path, {}, signal);
      if (JSON.stringify(now) !== JSON.stringify(shown)) {
        this.describe(now);
        await transcript.reload();
        replay.reload();
      }
      shown = now;
      return pause;
    };
    poll(signal, refresh, problem);
  }

  private describe({ id, title, userId, model, messageCount, usage, metadata }: Thread): void {
    document.title = `${title || id} · Threadkeep`;
    const entries = Object.entries(metadata).map(
      ([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
    );
    const used = usage.totalTokens > 0 && `${count(usage.totalTokens, 'token')} used`;
    fill(
      this.heading,
      h('h1', {}, title || id),
      facts(h('code', {}, id), userId, model, count(messageCount, 'message'), used),
      ...entries.slice(0, METADATA_SHOWN).map((entry) => badge(clip(entry, 60))),
      entries.length > METADATA_SHOWN && badge(`and ${entries.length - METADATA_SHOWN} more`),
    );
  }
}
