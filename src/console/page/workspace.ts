import type { Api } from './api.js';
import { listenForShortcuts, shortcutList, skipButton } from './keyboard.js';
import { button, h, logo } from './lib/dom.js';
import { Latest } from './lib/latest.js';
import { notice } from './lib/states.js';
import { currentRoute, hrefOf } from './route.js';
import { runningCount, runningView } from './running/running-view.js';
import { ThreadList } from './threads/thread-list.js';
import { ThreadView } from './threads/thread-view.js';

/** The frame around everything: the bar, the list of threads, and whichever view the URL names. */
export function workspace(api: Api, session: AbortSignal, signOut: () => void): HTMLElement {
  const list = new ThreadList(api, session);
  const main = h('main');
  const threadsLink = h('a', { href: '#' }, 'Threads');
  const runningLink = h('a', { href: hrefOf({ view: 'running' }) }, 'Running', runningCount(api, session));
  const views = new Latest(session);
  let open: ThreadView | undefined;

  function show() {
    const route = currentRoute();
    const running = route.view === 'running';
    runningLink.ariaCurrent = running ? 'page' : null;
    threadsLink.ariaCurrent = running ? null : 'page';
    list.markOpen();
    if (open && open.id === route.thread) return open.follow(route);
    const signal = views.next();
    document.title = 'Threadkeep';
    open = route.thread ? new ThreadView(api, route.thread, signal) : undefined;
    main.replaceChildren(open?.element ?? (running ? runningView(api, signal) : welcome()));
  }

  show();
  addEventListener('hashchange', show, { signal: session });
  listenForShortcuts(session);
  const bar = h(
    'header.bar',
    {},
    skipButton('Skip to the transcript', 't'),
    skipButton('Skip to the replay', 'r'),
    h('span.brand', {}, logo(), 'Threadkeep'),
    h('nav', { ariaLabel: 'Views' }, threadsLink, runningLink),
    h('a', { href: '/docs' }, 'API reference'),
    button('Sign out', signOut),
  );
  return h('div.workspace', {}, bar, list.element, main);
}

const welcome = () => notice('Choose a thread', 'Its transcript opens here, beside its replay.', shortcutList());
