import { Pager } from './bounded.js';
import { h } from './dom.js';

const NOTES_AT_ONCE = 5;

/** A repair or a warning. */
export interface Note {
  code: string;
  detail: string;
}

export const note = ({ code, detail }: Note): HTMLElement => h('li', {}, h('code', {}, code), ' ', detail);

export const notesPager = (label: string): Pager<Note> =>
  new Pager(h('ul.notes', { ariaLabel: label }), NOTES_AT_ONCE, note);
