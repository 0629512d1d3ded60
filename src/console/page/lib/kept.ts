// What has not changed is not drawn again, so it keeps the focus, the selection and whatever the reader unfolded.
import { fill, type Child } from './dom.js';

/** The views of a list's items, from one drawing to the next. */
export class Kept<View> {
  private views = new Map<string, View>();

  /** A view for each item: the last drawing's if it had the same key, and else a new one. */
  for<T>(items: readonly T[], keyOf: (item: T, index: number) => unknown, make: (item: T) => View): View[] {
    const before = this.views;
    this.views = new Map();
    return items.map((item, index) => {
      const key = JSON.stringify(keyOf(item, index));
      const view = before.get(key) ?? make(item);
      this.views.set(key, view);
      return view;
    });
  }
}

const drawnFrom = new WeakMap<Element, string>();

/** Fills `element` by `draw`, unless it was last drawn from an equal `source`. */
export function redraw(element: Element, source: unknown, draw: () => Child[]): void {
  const key = JSON.stringify([source]);
  if (drawnFrom.get(element) !== key) fill(element, ...draw());
  drawnFrom.set(element, key);
}
