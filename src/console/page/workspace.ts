import type { Key } from './answers.js';
import type { Api } from './api.js';
import { listenForShortcuts, shortcutList, skipButton } from './keyboard.js';
import { badge, button, fill, h, logo } from './lib/dom.js';
import { Latest } from './lib/latest.js';
import { pollTrouble } from './lib/poll.js';
import { notice } from './lib/states.js';
import { currentRoute, followRoute, hrefOf } from './route.js';
import { runningCount, runningView } from './running/running-view.js';
import { ThreadList } from './threads/thread-list.js';
import { ThreadView } from './threads/thread-view.js';

/** The frame around everything: the bar, the list of threads, and whichever view the address names. */
export function workspace(api: Api, key: Key, session: AbortSignal, signOut: () => void): HTMLElement {
  const list = new ThreadList(api, session);
  const main = h('main', { tabIndex: -1 });
  const threadsLink = h('a', { href: '#' }, 'Threads');
  const runningLink = h('a', { href: hrefOf({ view: 'running' }) }, 'Running', runningCount(api, session));
  const views = new Latest(session);
  let open: ThreadView | undefined;

  function show() {
    const { view, thread } = currentRoute();
    const running = view === 'running';
    runningLink.ariaCurrent = running ? 'page' : null;
    threadsLink.ariaCurrent = running ? null : 'page';
    list.follow();
    if (open && open.id === thread) return open.follow();
    const signal = views.next();
    document.title = 'Threadkeep';
    open = thread ? new ThreadView(api, key, thread, signal) : undefined;
    fill(main, open?.element ?? (running ? runningView(api, key, signal) : welcome()));
  }

  show();
  followRoute(show, session);
  listenForShortcuts(session);
  const bar = h(
    'header.bar',
    {},
    skipButton('Skip to the transcript', 't'),
    skipButton('Skip to the replay', 'r'),
    h('span.brand', {}, logo(), 'Threadkeep'),
    h('nav', { ariaLabel: 'Views' }, threadsLink, runningLink),
    h('div.trouble', {}, pollTrouble),
    h('span.team', { title: key.name ?? '' }, key.team, badge(key.readOnly ? 'read-only key' : 'read-write key')),
    h('a', { href: 'docs' }, 'API reference'),
    button('Sign out', signOut),
  );
  return h('div.workspace', {}, bar, list.element, main);
}

const welcome = () => notice('Choose a thread', 'Its transcript opens here, beside its replay.', shortcutList());
