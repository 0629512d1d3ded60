import type { Message, Repair } from '../answers.js';
import { threadPath, type Api } from '../api.js';
import { paged } from '../lib/bounded.js';
import { badge, button, facts, fill, h } from '../lib/dom.js';
import { linesOf, objectAt } from '../lib/json-lines.js';
import { jsonView } from '../lib/json-view.js';
import { Loader } from '../lib/states.js';
import { moment } from '../lib/words.js';
import { messageHref } from '../route.js';
import { partsView, type Surroundings } from './parts.js';

const REPAIRS_AT_ONCE = 5;

interface Context extends Surroundings {
  api: Api;
  signal: AbortSignal;
}

/** One stored message, with what the replay did to it. */
export class MessageRow {
  readonly seq: number;
  readonly element: HTMLElement;
  private readonly repairs = h('div');
  private readonly stored = h('div.stored', { hidden: true });
  private readonly toggle = button('JSON', () => this.toggleStored(), 'plain');

  constructor(
    { seq, role, isSystemPrompt, status, agent, model, format, createdAt, parts }: Message,
    private readonly context: Context,
  ) {
    this.seq = seq;
    this.toggle.ariaExpanded = 'false';
    const header = h(
      'header',
      {},
      h('strong.role', {}, isSystemPrompt ? 'system prompt' : role),
      status === 'interrupted' && badge('interrupted', 'bad'),
      facts(agent, model, format),
      this.toggle,
    );
    this.element = h(
      `article.message.${role}`,
      { tabIndex: -1, ariaLabel: `Message ${seq}` },
      h('a.seq', { href: messageHref(context.threadId, seq), title: moment(createdAt) }, `#${seq}`),
      header,
      parts.length ? partsView(parts, context) : h('p.quiet', {}, 'Empty'),
      this.repairs,
      this.stored,
    );
  }

  annotate(repairs: Repair[]): void {
    const note = ({ code, detail }: Repair) => h('li', {}, h('code', {}, code), ' ', detail);
    fill(
      this.repairs,
      repairs.length > 0 && paged(h('ul.notes', { ariaLabel: 'Repairs' }), repairs, REPAIRS_AT_ONCE, note),
    );
  }

  private toggleStored(): void {
    const { api, threadId, signal } = this.context;
    this.stored.hidden = !this.stored.hidden;
    this.toggle.ariaExpanded = String(!this.stored.hidden);
    if (this.stored.hidden) return fill(this.stored);
    void new Loader(this.stored, 'The message cannot be read', signal).run(async (signal) => {
      const only = { afterSeq: this.seq - 1, beforeSeq: this.seq + 1 };
      const lines = objectAt(linesOf(await api.getText(`${threadPath(threadId)}/messages`, only, signal)), 2);
      if (!lines.length) throw new Error('It has been deleted.');
      fill(this.stored, jsonView(lines));
    });
  }
}
