/* global document, location */
// The AI SDK's chat, which `useChat` wraps for React, drawn by hand.
import { AbstractChat, DefaultChatTransport, generateId } from 'ai';

location.hash ||= `chat-${generateId()}`;
const id = location.hash.slice(1);
const [list, problem, form, input, send] = ['ol', '[role=alert]', 'form', 'input', 'form button'].map((selector) =>
  document.querySelector(selector),
);

/** The thread's rows, whose `message` is a UI message, and its branches. */
let stored = { rows: [], branches: [] };
/** The id of the message that the input will replace. */
let editing;
let busy = true;

const state = {
  status: 'ready',
  messages: [],
  snapshot: (value) => structuredClone(value),
  pushMessage: (message) => draw(state.messages.push(message)),
  popMessage: () => draw(state.messages.pop()),
  replaceMessage: (index, message) => draw((state.messages[index] = message)),
};
const transport = new DefaultChatTransport({
  api: `/api/${id}/send`,
  prepareReconnectToStreamRequest: () => ({ api: `/api/${id}/stream` }),
});
const chat = new (class extends AbstractChat {})({ id, state, transport, onError: report });

async function call(route, body = {}) {
  const response = await fetch(`/api/${id}/${route}`, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function load() {
  stored = await call('load');
  chat.messages = stored.rows.map(({ message }) => message);
  draw();
}

/** Does one thing at a time, and then shows what the server has. */
async function act(work) {
  busy = true;
  report({ message: '' });
  draw();
  await work().then(load).catch(report);
  busy = false;
  draw();
}

function report({ message }) {
  problem.textContent = message;
}

function draw() {
  send.disabled = busy;
  list.replaceChildren(...chat.messages.map(itemOf));
}

const element = (tag, fields) => Object.assign(document.createElement(tag), fields);
const button = (ariaLabel, textContent, onclick, more) =>
  element('button', { ariaLabel, textContent, onclick, disabled: !onclick, ...more });
const textOf = ({ parts }) => parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

function itemOf(message, index) {
  const item = element('li', { className: message.role });
  item.append(element('p', { textContent: textOf(message) }));
  const row = stored.rows[index];
  if (!busy && row)
    item.append(...arrows(row, stored.rows[index - 1]), ...(message.role === 'user' ? [edit(message)] : verdicts(row)));
  return item;
}

/** A message's other versions are the branches that hang off the message before it. */
function arrows({ seq }, previous) {
  const others = stored.branches.filter(({ afterSeq }) => afterSeq === (previous?.seq ?? 0));
  if (!others.length) return [];
  const place = others.filter(({ firstSeq }) => firstSeq < seq).length;
  const switchTo = (branch) => branch && (() => act(() => call('switch', { branchId: branch.id })));
  return [
    button('Previous version', '‹', switchTo(others[place - 1])),
    element('span', { textContent: `${place + 1}/${others.length + 1}` }),
    button('Next version', '›', switchTo(others[place])),
  ];
}

const edit = (message) =>
  button('Edit', 'Edit', () => {
    [editing, input.value] = [message.id, textOf(message)];
    input.focus();
  });

function verdicts({ seq, metadata, message }) {
  const thumb = (rating, label, sign) => {
    const chosen = metadata?.rating === rating;
    const rate = () => act(() => call('note', { seq, metadata: { rating: chosen ? null : rating } }));
    return button(label, sign, rate, { ariaPressed: String(chosen) });
  };
  const again = () => act(() => chat.regenerate({ messageId: message.id }));
  return [
    thumb('up', 'Good answer', '👍'),
    thumb('down', 'Bad answer', '👎'),
    button('Regenerate', 'Regenerate', again),
  ];
}

form.onsubmit = (event) => {
  event.preventDefault();
  const message = { text: input.value, messageId: editing };
  [editing, input.value] = [undefined, ''];
  act(() => chat.sendMessage(message));
};

act(() => load().then(() => chat.resumeStream()));
