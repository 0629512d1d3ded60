import type { Query } from '../api.js';
import { field, h } from '../lib/dom.js';

const TYPING_PAUSE_MS = 250;

/** The search box, and the filters under it. */
export class Filters {
  private readonly search = h('input', {
    type: 'search',
    placeholder: 'Search, or paste a thread id',
    ariaLabel: 'Search',
  });
  private readonly user = h('input', { placeholder: 'Anyone', spellcheck: false });
  private readonly metadata = h('input', { placeholder: 'key=value', spellcheck: false });
  readonly element = h(
    'form.filters',
    { role: 'search' },
    this.search,
    field('User', this.user),
    field('Metadata', this.metadata),
  );

  constructor(onChange: () => void) {
    let timer: number | undefined;
    this.element.oninput = () => {
      this.metadata.disabled = !!this.words;
      this.metadata.title = this.words ? 'A search cannot be filtered by metadata.' : '';
      clearTimeout(timer);
      timer = setTimeout(onChange, TYPING_PAUSE_MS);
    };
  }

  get words(): string {
    return this.search.value.trim();
  }

  /** The parameters for a search if there are words, and else for the list of threads. */
  query(): Query {
    const userId = this.user.value.trim();
    if (this.words) return { q: this.words, userId };
    const entries = this.metadata.value.split(',').filter((entry) => entry.trim());
    return { userId, ...Object.fromEntries(entries.map(metadataParameter)) };
  }
}

function metadataParameter(entry: string): [string, string] {
  const [, key, value] = /^\s*([^=]+?)\s*=\s*(\S.*?)\s*$/.exec(entry) ?? [];
  if (!key || !value) throw new Error('Write metadata as key=value, with commas between several.');
  return [`metadata.${key}`, value];
}
