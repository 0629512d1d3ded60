import type { Repair, Replay } from '../answers.js';
import { threadPath, type Api } from '../api.js';
import { fill, h } from '../lib/dom.js';
import { linesOf, objectAt } from '../lib/json-lines.js';
import { Loader } from '../lib/states.js';
import { amendRoute, type Route } from '../route.js';
import { ReplayForm, type Choices } from './replay-form.js';
import { replayReport } from './replay-report.js';

/** Replays the thread for the chosen target, and tells `onRepairs` what that changed. */
export class ReplayPane {
  readonly element: HTMLElement;
  private readonly report = h('div.report', { tabIndex: 0, role: 'group', ariaLabel: 'Outcome' });
  private readonly form: ReplayForm;
  private readonly loader: Loader;
  private replayedFor?: string;

  constructor(
    private readonly api: Api,
    private readonly threadId: string,
    choices: Choices,
    private readonly onRepairs: (repairs: Repair[]) => void,
    signal: AbortSignal,
  ) {
    this.form = new ReplayForm(choices, () => this.follow({}));
    this.loader = new Loader(this.report, 'No replay', signal);
    const header = h('header', {}, h('h2', {}, 'Replay'), this.form.element);
    this.element = h('section.replay', { ariaLabel: 'Replay' }, header, this.report);
  }

  /** A route that names no format keeps the target as it is. */
  follow(route: Route): void {
    if (route.format) this.form.target = route;
    amendRoute(this.form.target);
    if (JSON.stringify(this.form.target) !== this.replayedFor) this.reload();
  }

  reload(): void {
    const { format, model, maxTokens } = this.form.target;
    const options = { format, model: model || undefined, maxTokens: maxTokens ? Number(maxTokens) : undefined };
    this.replayedFor = JSON.stringify(this.form.target);
    void this.loader.run(async (signal) => {
      const text = await this.api
        .post(`${threadPath(this.threadId)}/replay`, options, signal)
        .catch((error: unknown) => {
          if (!signal.aborted) this.onRepairs([]);
          throw error;
        });
      const replay = JSON.parse(text) as Replay;
      fill(this.report, ...replayReport(this.threadId, replay, objectAt(linesOf(text), 1, 'request')));
      this.onRepairs(replay.repairs);
    });
  }
}
