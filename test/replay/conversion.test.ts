import { newTeam } from '../support/api.js';
import { assistant, call, result, user } from '../support/chat.js';
import * as tiny from '../support/tiny-files.js';
import { file, PDF, PNG, replayOf, text, toolResult, toolUse } from './support/posted.js';

const failedScreenshot = [
  user([text('Look'), PDF]),
  assistant([text('On it'), toolUse('a', { n: 1 })]),
  user([toolResult('a', [text('Timed out'), PNG], { is_error: true })]),
];
const LABEL = 'From the tool result above:';
const [PNG_URL, PDF_URL] = [`data:image/png;base64,${tiny.PNG}`, `data:application/pdf;base64,${tiny.PDF}`];

test.each(
  Object.entries({
    'openai-chat': {
      messages: [
        { role: 'system', content: 'Be brief' },
        user([text('Look'), { type: 'file', file: { filename: 'document.pdf', file_data: PDF_URL } }]),
        assistant('On it', call('a', { n: 1 })),
        result('a', 'Error:\nTimed out'),
        user([text(LABEL), { type: 'image_url', image_url: { url: PNG_URL } }]),
      ],
    },
    'openai-responses': {
      instructions: 'Be brief',
      input: [
        user([
          { type: 'input_text', text: 'Look' },
          { type: 'input_file', filename: 'document.pdf', file_data: PDF_URL },
        ]),
        assistant('On it'),
        { type: 'function_call', call_id: 'a', name: 'track', arguments: '{"n":1}' },
        {
          type: 'function_call_output',
          call_id: 'a',
          output: [
            { type: 'input_text', text: 'Error:' },
            { type: 'input_text', text: 'Timed out' },
            { type: 'input_image', image_url: PNG_URL, detail: 'auto' },
          ],
        },
      ],
    },
    anthropic: {
      system: 'Be brief',
      messages: [
        ...failedScreenshot.slice(0, 2),
        user([toolResult('a', [text('Timed out')], { is_error: true })]),
        user([text(LABEL), PNG]),
      ],
    },
    gemini: {
      systemInstruction: { parts: [{ text: 'Be brief' }] },
      contents: [
        { role: 'user', parts: [{ text: 'Look' }, { inlineData: { mimeType: 'application/pdf', data: tiny.PDF } }] },
        {
          role: 'model',
          parts: [
            { text: 'On it' },
            {
              functionCall: { id: 'a', name: 'track', args: { n: 1 } },
              thoughtSignature: 'skip_thought_signature_validator',
            },
          ],
        },
        {
          role: 'user',
          parts: [
            {
              functionResponse: {
                id: 'a',
                name: 'track',
                response: { error: 'Timed out' },
                parts: [{ inlineData: { mimeType: 'image/png', data: tiny.PNG } }],
              },
            },
          ],
        },
      ],
    },
    bedrock: {
      system: [{ text: 'Be brief' }],
      messages: [
        user([{ text: 'Look' }, { document: { format: 'pdf', name: 'document (2-1)', source: { bytes: tiny.PDF } } }]),
        assistant([{ text: 'On it' }, { toolUse: { toolUseId: 'a', name: 'track', input: { n: 1 } } }]),
        user([
          { toolResult: { toolUseId: 'a', content: [{ text: 'Timed out' }], status: 'error' } },
          { text: LABEL },
          { image: { format: 'png', source: { bytes: tiny.PNG } } },
        ]),
      ],
    },
  }),
)('a document, a call and a failed result with an image, in %s', async (format, request) => {
  expect((await replayOf('anthropic', failedScreenshot, { format }, { system: 'Be brief' })).request).toEqual(request);
});

test.each([
  [
    'an image by URL',
    { type: 'image', source: { type: 'url', url: 'https://example.com/a.png' } },
    'bedrock',
    '[image not included: https://example.com/a.png]',
  ],
  [
    'an uploaded file',
    { type: 'document', source: { type: 'file', file_id: 'file_1' } },
    'gemini',
    '[document not included: file_1]',
  ],
  [
    'a picture type that it does not take',
    file('image', 'image/tiff', 'AA=='),
    'bedrock',
    '[image not included: image/tiff]',
  ],
])('%s leaves a note where the target cannot have it', async (_, block, format, note) => {
  const { list, codes } = await replayOf('anthropic', [user([block])], { format });
  expect([list[0].content ?? list[0].parts, codes]).toEqual([[{ text: note }], ['media_replaced']]);
});

test('text documents and search results become text, and unknown blocks and fields are reported', async () => {
  const blocks = [
    { type: 'document', title: 'Notes', source: { type: 'text', media_type: 'text/plain', data: 'Buy milk' } },
    { type: 'search_result', title: 'Milk', source: 's', content: [text('It is white')] },
    { type: 'hologram' },
    text('Q', { cache_control: { type: 'ephemeral' } }),
  ];
  const { list, codes } = await replayOf('anthropic', [user(blocks)], { format: 'openai-chat' });
  expect(list).toEqual([user([text('Notes\n\nBuy milk'), text('Milk\nIt is white'), text('Q')])]);
  expect(codes).toEqual(['fields_dropped', 'block_as_text', 'block_as_text', 'block_dropped']);
});

test('bytes as the JavaScript SDK holds them, and Gemini’s Python dumps, are read', async () => {
  const png = Buffer.from(tiny.PNG, 'base64');
  const bytes = [new Uint8Array(png), png].map((source) => ({
    image: { format: 'png', source: { bytes: source } },
  }));
  expect((await replayOf('bedrock', [user(bytes)], { format: 'anthropic' })).list).toEqual([user([PNG, PNG])]);
  const dump = {
    text: null,
    function_call: null,
    inline_data: { mime_type: 'image/png', data: png.toString('base64url') },
  };
  expect((await replayOf('gemini', [{ role: 'user', parts: [dump] }], { format: 'anthropic' })).list).toEqual([
    user([PNG]),
  ]);
});

test('long arguments are converted with their digits, and wrapped if they are no object', async () => {
  const api = await newTeam();
  const long = `{\n "id": 12345678901234567890.0, "text": "${'a'.repeat(5000)}"}`;
  const messages = [user('Q'), assistant(null, call('a', long), call('b', long.slice(0, -1)))];
  const { text, body } = await api.send('POST', '/v1/replay', { messages, replay: { format: 'anthropic' } });
  expect(text).toContain('"input":{"id": 12345678901234567890.0, "text"');
  expect(body.request.messages[1].content[1].input).toEqual({ input: long.slice(0, -1) });
});
