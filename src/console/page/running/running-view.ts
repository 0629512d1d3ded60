import type { Api } from '../api.js';
import { badge, fill, h } from '../lib/dom.js';
import { poll } from '../lib/poll.js';
import { loading, notice } from '../lib/states.js';
import { listRunning, RunningReplies } from './running-replies.js';

/** All of the team's running replies. */
export function runningView(api: Api, signal: AbortSignal): HTMLElement {
  const replies = new RunningReplies(api, signal);
  const nothing = notice(
    'Nothing is running',
    'A reply shows here from when its chat object is registered until it ends.',
  );
  const body = h('div.messages', { tabIndex: 0, role: 'group', ariaLabel: 'Replies' }, loading());
  const problem = h('p.problem', { role: 'alert' });
  const refresh = async () => {
    const pause = await replies.refresh();
    fill(body, replies.element.hasChildNodes() ? replies.element : nothing);
    return pause;
  };
  poll(signal, refresh, problem);
  return h('section.transcript', {}, h('header.heading', {}, h('h1', {}, 'Running replies')), problem, body);
}

/** A badge that counts them. */
export function runningCount(api: Api, signal: AbortSignal): HTMLElement {
  const element = badge('', 'live');
  poll(signal, async () => {
    const { data, nextCursor } = await listRunning(api, signal);
    element.textContent = data.length ? `${data.length}${nextCursor ? '+' : ''}` : '';
  });
  return element;
}
