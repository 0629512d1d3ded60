import type { ChatObject, Part } from '../answers.js';
import { replyPath, type Api } from '../api.js';
import { badge, button, enable, facts, fill, h } from '../lib/dom.js';
import { reasonOf } from '../lib/states.js';
import { clip, count } from '../lib/words.js';
import { hrefOf } from '../route.js';
import { partView } from '../transcript/parts.js';

const LAST_PARTS = 10;
const LAST_CHARACTERS = 1500;

/** A reply as it is being written. */
export class ReplyCard {
  readonly element: HTMLElement;
  private readonly path: string;
  private readonly events = h('span');
  private readonly parts = h('div.parts');
  private readonly problem = h('p.problem', { role: 'alert' });
  private readonly cancelButton = button('Cancel', () => this.cancel(), 'danger');
  private eventCount?: number;

  constructor(
    private readonly api: Api,
    { streamId, sessionId, threadId, model, format, userInput }: ChatObject,
    { linksToThread }: { linksToThread: boolean },
  ) {
    this.path = replyPath(streamId);
    const thread = linksToThread && threadId && h('a', { href: hrefOf({ thread: threadId }) }, threadId);
    const about = facts(thread, model, format, `session ${sessionId}`, this.events);
    this.element = h(
      'article.reply',
      { ariaLabel: `Running reply ${streamId}` },
      h('header', {}, badge('running', 'live'), about, this.cancelButton),
      typeof userInput === 'string' && h('blockquote', {}, clip(userInput, 300)),
      this.parts,
      this.problem,
    );
  }

  async update({ eventCount }: ChatObject, signal: AbortSignal): Promise<void> {
    if (eventCount === this.eventCount) return;
    const { parts } = await this.api.get<{ parts: Part[] }>(`${this.path}/transcript`, {}, signal);
    this.eventCount = eventCount;
    this.events.textContent = count(eventCount, 'event');
    this.show(parts);
  }

  /** The parts are made anew, so each fold takes over the state of the one before it. */
  private show(parts: Part[]): void {
    const folds = () => [...this.parts.querySelectorAll('details')];
    const before = folds().map((fold) => ({ open: fold.open, focused: fold.matches(':focus-within') }));
    const views = parts.slice(-LAST_PARTS).map((part) => partView(endOf(part)));
    fill(this.parts, ...views, !views.some(Boolean) && h('p.quiet', {}, 'Waiting for the model…'));
    folds().forEach((fold, index) => {
      fold.open = !!before[index]?.open;
      if (before[index]?.focused) fold.querySelector('summary')?.focus({ preventScroll: true });
    });
  }

  private async cancel(): Promise<void> {
    enable(this.cancelButton, false);
    this.problem.textContent = '';
    try {
      await this.api.post(`${this.path}/cancel`, {});
    } catch (error) {
      this.problem.textContent = reasonOf(error);
      enable(this.cancelButton, true);
    }
  }
}

/** Of a text that is still growing, the end is what matters. */
function endOf(part: Part): Part {
  const long = part.kind === 'text' && part.text.length > LAST_CHARACTERS;
  return long ? { ...part, text: `…${part.text.slice(-LAST_CHARACTERS)}` } : part;
}
