import { button, h } from './lib/dom.js';

const focus = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();

/** Moves the focus among the elements that match. From outside them, it goes to the first or the last. */
export function step(selector: string, by: 1 | -1): void {
  const all = [...document.querySelectorAll<HTMLElement>(selector)];
  const now = all.findIndex((element) => element.contains(document.activeElement));
  (now < 0 ? all.at(by > 0 ? 0 : -1) : all[now + by])?.focus();
}

const SHORTCUTS = {
  '/': { does: 'Search', run: () => focus('input[type=search]') },
  t: { does: 'Go to the transcript', run: () => focus('.messages, .replies') },
  r: { does: 'Go to the replay', run: () => focus('.replay select') },
  j: { does: 'Next message', run: () => step('.message', 1) },
  k: { does: 'Previous message', run: () => step('.message', -1) },
};

export function listenForShortcuts(signal: AbortSignal): void {
  const onKey = (event: KeyboardEvent) => {
    const field = (event.target as Element).closest<HTMLElement>('input, select');
    if (field && event.key === 'Escape') field.blur();
    if (field || event.ctrlKey || event.metaKey || event.altKey || !(event.key in SHORTCUTS)) return;
    event.preventDefault();
    SHORTCUTS[event.key as keyof typeof SHORTCUTS].run();
  };
  addEventListener('keydown', onKey, { signal });
}

export const skipButton = (label: string, key: keyof typeof SHORTCUTS): HTMLElement =>
  button(label, SHORTCUTS[key].run, 'skip');

export const shortcutList = (): HTMLElement =>
  h(
    'ul.shortcuts',
    { ariaLabel: 'Keyboard shortcuts' },
    ...Object.entries(SHORTCUTS).map(([key, { does }]) => h('li', {}, h('kbd', {}, key), does)),
  );
