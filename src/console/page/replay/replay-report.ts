import type { Repair, Replay } from '../answers.js';
import { paged } from '../lib/bounded.js';
import { button, h, type Child } from '../lib/dom.js';
import { textOf, type Line } from '../lib/json-lines.js';
import { jsonView } from '../lib/json-view.js';
import { clip, number } from '../lib/words.js';
import { messageHref } from '../route.js';

const REPAIRS_AT_ONCE = 8;

export function replayReport(threadId: string, replay: Replay, request: Line[]): Child[] {
  const { estimatedTokens, thinking, repairs, warnings, pendingToolCalls } = replay;
  const waiting = clip(pendingToolCalls.map(({ name }) => name).join(', '), 300);
  const alerts = [
    ...warnings,
    ...(waiting ? [{ code: 'pendingToolCalls', detail: `Yet to be run: ${waiting}.` }] : []),
  ];
  const repairItem = ({ seq, code, detail }: Repair) =>
    h(
      'li',
      {},
      seq !== null && h('a.seq', { href: messageHref(threadId, seq) }, `#${seq}`),
      h('code', {}, code),
      h('span', { title: detail }, detail),
    );
  return [
    h(
      'dl.figures',
      {},
      figure('Estimated tokens', number(estimatedTokens)),
      figure('Repairs', number(repairs.length)),
      figure('Thinking', thinking),
    ),
    alerts.length > 0 &&
      h(
        'ul.notes.warnings',
        { ariaLabel: 'Warnings' },
        ...alerts.map(({ code, detail }) => h('li', {}, h('code', {}, code), ' ', detail)),
      ),
    repairs.length
      ? paged(h('ul.repairs', { ariaLabel: 'All repairs' }), repairs, REPAIRS_AT_ONCE, repairItem)
      : h('p.sound', {}, 'This history needs no repair.'),
    h('header', {}, h('h3', {}, 'Request'), ...copyControls(request)),
    jsonView(request),
  ];
}

const figure = (name: string, value: string) => h('div', {}, h('dt', {}, name), h('dd', {}, value));

function copyControls(request: Line[]): HTMLElement[] {
  const outcome = h('span.quiet', { role: 'status' });
  async function copy() {
    const copied = await toClipboard(textOf(request));
    outcome.textContent = copied ? 'Copied' : 'The browser refused to copy';
  }
  const control = button('Copy request', copy);
  control.onblur = () => (outcome.textContent = '');
  return [outcome, control];
}

async function toClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain HTTP has no navigator.clipboard, unless it is on localhost.
    const supply = (event: ClipboardEvent) => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', supply);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', supply);
    return copied;
  }
}
