// Made-up threads to look at.
import { assistant, call, chat, range, result, user } from '../../support/chat.js';

/** It began with Claude and went on with GPT. One call has no result, and the user repeats a question. */
export async function brokenThread(api, id = 'order-4417') {
  await api.ok('PUT', `/v1/threads/${id}`, {
    title: 'Late parcel, crashed tool call',
    autoTitle: false,
    userId: 'user-17',
    metadata: { plan: 'pro' },
  });
  const thinking = { type: 'thinking', thinking: 'The order number is given, so look it up first.', signature: 'c2ln' };
  await api.append(id, {
    format: 'anthropic',
    model: 'claude-sonnet-4-5',
    messages: [
      user('Order 4417 was due on Monday. Where is it?'),
      assistant([thinking, { type: 'tool_use', id: 'toolu_01', name: 'track_parcel', input: { order: 4417 } }]),
      user([{ type: 'tool_result', tool_use_id: 'toolu_01', content: '{"status":"held","depot":"Leeds"}' }]),
    ],
  });
  await api.append(id, {
    model: 'gpt-5',
    messages: [
      assistant('It is held in Leeds. I will book a new delivery.', call('call_7', { day: 'Friday' }, 'rebook')),
      user('Hello? Did that work?'),
      user('Hello? Did that work?'),
    ],
  });
  return id;
}

/** Rounds of four messages: a question, a call, its result and an answer. */
export function longThread(api, length) {
  const round = (n) => [
    user(`Where is parcel ${n}?`),
    assistant(null, call(`call_${n}`, { parcel: n })),
    result(`call_${n}`, JSON.stringify({ parcel: n, depot: 'Leeds' })),
    assistant(`Parcel ${n} is in Leeds, and should be with you by Friday.`),
  ];
  return api.thread(chat(...range(length / 4).flatMap(round)));
}
