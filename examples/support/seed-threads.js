// Made-up conversations. Their signatures and token counts are made up too, so no provider would take their thinking.
const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const result = (id, content) => ({ role: 'tool', tool_call_id: id, content });
const call = (id, name, input) => ({ id, type: 'function', function: { name, arguments: JSON.stringify(input) } });

const claude = (stop_reason, input_tokens, output_tokens, ...content) => ({
  format: 'anthropic',
  response: {
    role: 'assistant',
    model: 'claude-sonnet-4-5',
    content,
    stop_reason,
    usage: { input_tokens, output_tokens },
  },
});

const crashed = {
  id: 'seed-crashed',
  thread: { title: 'Broken: a crash during a tool call', userId: 'user-1', metadata: { source: 'web' } },
  appends: [
    {
      model: 'gpt-5',
      system: 'You help the customers of a parcel service.',
      messages: [
        user('Where are my parcels P-17 and P-18?'),
        {
          ...assistant('Let me look up both.'),
          tool_calls: [call('call_1', 'track', { parcel: 'P-17' }), call('call_2', 'track', { parcel: 'P-18' })],
        },
        result('call_1', '{"parcel": "P-17", "at": "Leeds", "due": "Friday"}'),
        user('Hello?'),
        user('Hello?'),
        assistant('Sorry for the wait. P-17 is in Leeds and comes on Friday. I could not reach the record of P-18.'),
        user('Please try that one again.'),
      ],
    },
  ],
};

const trimmed = {
  id: 'seed-trimmed',
  thread: { title: 'Broken: a history that was cut carelessly', userId: 'user-2', metadata: { source: 'import' } },
  appends: [
    {
      format: 'bedrock',
      model: 'amazon.nova-pro-v1:0',
      messages: [
        { role: 'user', content: [{ toolResult: { toolUseId: 'tooluse_lost', content: [{ text: '14 in stock' }] } }] },
        { role: 'assistant', content: [{ text: 'We have 14 of the blue kettles.' }] },
        { role: 'user', content: [{ text: 'Put two aside for me.' }] },
        {
          role: 'assistant',
          content: [{ toolUse: { toolUseId: 'stock.reserve:0', name: 'reserve', input: { count: 2 } } }],
        },
        { role: 'user', content: [{ text: 'Make that three.' }] },
        {
          role: 'user',
          content: [{ toolResult: { toolUseId: 'stock.reserve:0', content: [{ text: 'Reserved 2' }] } }],
        },
        { role: 'assistant', content: [{ text: '' }] },
        { role: 'user', content: [{ text: 'Did that work?' }] },
      ],
    },
  ],
};

const thinking = {
  id: 'seed-thinking',
  thread: { title: 'Claude thinks, then uses a tool', userId: 'user-1', metadata: { source: 'app' } },
  appends: [
    {
      format: 'anthropic',
      system: 'You plan train journeys.',
      messages: [user('Can I be in York by nine, from Leeds?')],
    },
    claude(
      'tool_use',
      412,
      96,
      {
        type: 'thinking',
        thinking: 'The trip takes about 25 minutes, so I need departures from eight.',
        signature: 'bWFkZS11cC0x',
      },
      { type: 'tool_use', id: 'toolu_1', name: 'timetable', input: { from: 'Leeds', to: 'York', after: '08:00' } },
    ),
    {
      format: 'anthropic',
      messages: [user([{ type: 'tool_result', tool_use_id: 'toolu_1', content: '08:12 → 08:36, 08:42 → 09:05' }])],
    },
    claude('end_turn', 540, 31, {
      type: 'text',
      text: 'Yes: take the 08:12, which arrives at 08:36. The next one is too late.',
    }),
    { format: 'anthropic', messages: [user('And back, after six?')] },
  ],
};

const mixed = {
  id: 'seed-mixed',
  thread: { title: 'One thread, three providers', userId: 'user-3', metadata: { source: 'web' } },
  appends: [
    {
      format: 'gemini',
      model: 'gemini-3-pro',
      messages: [
        { role: 'user', parts: [{ text: 'Will it rain in Lisbon on Saturday?' }] },
        {
          role: 'model',
          parts: [{ functionCall: { name: 'forecast', args: { city: 'Lisbon' } }, thoughtSignature: 'bWFkZS11cC0y' }],
        },
        {
          role: 'user',
          parts: [{ functionResponse: { name: 'forecast', response: { saturday: 'showers', celsius: 17 } } }],
        },
        { role: 'model', parts: [{ text: 'Expect showers, at 17 °C.' }] },
      ],
    },
    {
      format: 'openai-responses',
      model: 'gpt-5',
      messages: [
        user('What can I do indoors?'),
        {
          type: 'reasoning',
          id: 'rs_1',
          summary: [{ type: 'summary_text', text: 'Museums suit a wet day.' }],
          encrypted_content: 'bWFkZS11cC0z',
        },
        {
          type: 'message',
          id: 'msg_1',
          role: 'assistant',
          content: [{ type: 'output_text', text: 'Try the tile museum, or the aquarium.', annotations: [] }],
        },
        user('Which is better with children?'),
      ],
    },
    claude('end_turn', 230, 18, { type: 'text', text: 'The aquarium. Go early, before the queues.' }),
    { messages: [user('Thank you! How do we get there?')] },
  ],
};

const STEPS = [
  ['I am moving to York in March.', 'Then book the van first: the month ends are busy.'],
  ['The van is booked for the 14th.', 'Good. Is anything hard to carry?'],
  ['An upright piano.', 'Ask for a piano skid and a third pair of hands.'],
  ['And there is a cat.', 'Keep the cat in a closed room, and move it last.'],
  ['What should I pack first?', 'Books and summer clothes: you will not miss them.'],
];

const compacted = {
  id: 'seed-compacted',
  thread: { title: 'A long chat, compacted', userId: 'user-2', metadata: { source: 'app' } },
  appends: [
    {
      format: 'ai-sdk',
      model: 'gpt-5',
      messages: [...STEPS.flatMap(([question, answer]) => [user(question), assistant(answer)]), user('And last?')],
    },
  ],
  compaction: { throughSeq: 8, summary: 'So far: the user moves to York on 14 March by van, with a piano and a cat.' },
};

const streaming = {
  id: 'seed-streaming',
  thread: { title: 'A reply that is still running', userId: 'user-3', metadata: { source: 'web' } },
  appends: [{ messages: [user('Write a short story about a lighthouse.')] }],
  running: {
    model: 'gpt-5',
    words: 'The keeper had counted the steps for thirty years, and tonight there was one more',
  },
};

/** The last is at the top of the inspector's list. */
export const THREADS = [streaming, compacted, mixed, thinking, trimmed, crashed];
