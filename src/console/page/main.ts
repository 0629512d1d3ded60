import { Api } from './api.js';
import { signInForm } from './sign-in.js';
import { workspace } from './workspace.js';

/** The key lives as long as the tab, and is sent only in a header. */
const KEY = 'threadkeep-key';

function open(key: string): void {
  sessionStorage.setItem(KEY, key);
  const session = new AbortController();
  const close = (reason?: string) => {
    if (session.signal.aborted) return;
    session.abort();
    askForKey(reason);
  };
  const api = new Api(key, (refusal) => close(refusal.message));
  document.body.replaceChildren(workspace(api, session.signal, () => close()));
}

function askForKey(reason?: string): void {
  sessionStorage.removeItem(KEY);
  document.title = 'Threadkeep';
  document.body.replaceChildren(signInForm(open, reason));
  document.querySelector('input')?.focus();
}

const key = sessionStorage.getItem(KEY);
if (key) open(key);
else askForKey();
