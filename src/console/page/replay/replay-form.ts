import { field, h } from '../lib/dom.js';
import type { Route } from '../route.js';

export type Target = Pick<Route, 'format' | 'model' | 'maxTokens'>;

export interface Choices {
  formats: string[];
  /** The format and model of the thread's latest reply. */
  own: Target;
}

/** What to replay for. */
export class ReplayForm {
  private readonly format = h('select');
  private readonly model = h('input', { placeholder: 'Any', spellcheck: false });
  private readonly maxTokens = h('input', { type: 'number', min: '1', placeholder: 'No limit' });
  readonly element = h(
    'form.target',
    {},
    field('Provider format', this.format),
    field('Model', this.model),
    field('Max tokens', this.maxTokens),
  );

  constructor({ formats, own }: Choices, onChange: () => void) {
    this.format.append(...formats.map((format) => h('option', {}, format)));
    this.target = own;
    // The model that was named for one provider means nothing to the next.
    this.format.onchange = () => (this.model.value = (this.format.value === own.format && own.model) || '');
    this.element.onchange = onChange;
  }

  get target(): Target {
    return { format: this.format.value, model: this.model.value.trim(), maxTokens: this.maxTokens.value };
  }

  set target({ format = '', model = '', maxTokens = '' }: Target) {
    this.format.value = format;
    this.format.selectedIndex = Math.max(0, this.format.selectedIndex);
    this.model.value = model;
    this.maxTokens.value = maxTokens;
  }
}
