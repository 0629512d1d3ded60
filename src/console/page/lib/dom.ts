// Elements are made only here, and strings become only text nodes, so stored text cannot turn into markup.

type Tag = keyof HTMLElementTagNameMap;
type Properties<T extends Tag> = Partial<Omit<HTMLElementTagNameMap[T], 'innerHTML' | 'outerHTML'>>;

/** What is absent or false is left out. */
export type Child = Node | string | false | null | undefined;

const present = (children: Child[]) => children.filter((child): child is Node | string => !!child);

/** `h('p.quiet', { title }, 'Text')` makes a `p` of the class `quiet`. */
export function h<T extends Tag>(
  name: T | `${T}.${string}`,
  properties: Properties<T> = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const [tag, ...classes] = name.split('.');
  const element = Object.assign(document.createElement(tag as T), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

/** Sets the children. Those that stay keep their focus and selection. If the focused one goes, its pane takes over. */
export function fill(parent: Element, ...children: Child[]): void {
  const wanted = present(children);
  const focused = parent.querySelector<HTMLElement>(':focus');
  for (const child of [...parent.childNodes]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, index) => {
    const there = parent.childNodes[index];
    if (!there) parent.append(child);
    else if (there !== child) there.before(child);
  });
  if (!focused || focused === document.activeElement) return;
  (focused.isConnected ? focused : parent.closest<HTMLElement>('[tabindex]'))?.focus({ preventScroll: true });
}

export function button(label: string, action: () => unknown, kind = ''): HTMLButtonElement {
  const element = h(`button.${kind}`, { type: 'button' }, label);
  element.onclick = () => void (element.ariaDisabled || action());
  return element;
}

/** Unlike `disabled`, this lets the button keep the focus. */
export function enable(element: HTMLButtonElement, enabled: boolean): void {
  element.ariaDisabled = enabled ? null : 'true';
}

export const field = (label: string, control: HTMLElement): HTMLElement =>
  h('label.field', {}, h('span', {}, label), control);

export const badge = (text: string, tone = ''): HTMLElement => h(`span.badge.${tone}`, {}, text);

export const logo = (): HTMLElement => h('img', { src: 'console/icon.svg', alt: '' });

/** A row of small facts. */
export const facts = (...items: Child[]): HTMLElement =>
  h('span.facts', {}, ...present(items).map((item) => h('span', {}, item)));

/** A fold whose content is made when it is first opened. */
export function fold(kind: string, summary: Child[], content: () => Child): HTMLElement {
  const details = h(`details.${kind}`, {}, h('summary', {}, ...summary));
  details.addEventListener('toggle', () => details.append(content() || ''), { once: true });
  return details;
}
