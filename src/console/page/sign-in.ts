import { Api } from './api.js';
import { field, h, logo } from './lib/dom.js';
import { reasonOf } from './lib/states.js';

export function signInForm(onKey: (key: string) => void, reason = ''): HTMLElement {
  const input = h('input', { type: 'password', required: true, autocomplete: 'off', pattern: '\\s*[!-~]+\\s*' });
  const problem = h('p.problem', { role: 'alert' }, reason);
  const submit = h('button.primary', {}, 'Open');

  async function check(key: string) {
    problem.textContent = '';
    submit.textContent = 'Checking…';
    try {
      await new Api(key).get('/v1/threads', { limit: 1 });
      onKey(key);
    } catch (error) {
      problem.textContent = reasonOf(error);
      submit.textContent = 'Open';
      input.select();
    }
  }

  const onsubmit = (event: Event) => {
    event.preventDefault();
    void check(input.value.trim());
  };
  return h(
    'main.sign-in',
    {},
    h(
      'form',
      { onsubmit },
      h('h1.brand', {}, logo(), 'Threadkeep'),
      h('p', {}, 'See each thread beside what a model would be sent.'),
      field('Team key', input),
      problem,
      submit,
      h('p.quiet', {}, 'The server’s first start prints a key. Only this tab remembers it.'),
    ),
  );
}
