import { newTeam } from '../support/api.js';
import { picture, several } from '../support/files.js';
import { emptyDatabase, Service } from '../support/service.js';
import { runSql } from '../support/sql.js';
import { anthropic, image, sentIn, shown } from './support.js';

let api, shot;
beforeAll(async () => {
  [api, shot] = await Promise.all([newTeam(), picture(60, 40, { noisy: true })]);
});

const withData = (json) => `{"role":"user","content":[{"type":"image","source":{"data": ${json},"type":"base64"}}]}`;

describe('lists and exports give back the text that was sent', () => {
  test.each([
    ['plain base64', () => withData(`"${shot}"`)],
    ['escaped slashes', () => withData(`"${shot.replaceAll('/', '\\/')}"`)],
    ['escaped plus signs', () => withData(`"${shot.replaceAll('+', '\\u002B')}"`)],
    ['the URL alphabet', () => withData(`"${Buffer.from(shot, 'base64').toString('base64url')}"`)],
    ['lines', () => withData(JSON.stringify(shot.replace(/.{76}/g, '$&\r\n')))],
    ['a data URL', () => withData(`"data:image\\/png;base64,${shot}"`)],
    ['words', () => withData('"gone \\ud800 \\u0000 $& \\"é\\""')],
    ['a word that the message also uses', () => withData('"image"')],
    [
      'a list of bytes',
      () => `{"role":"user","content":[{"image":{"format":"png","source":{"bytes":{"0":137, "1":80}}}}]}`,
      'bedrock',
    ],
  ])('%s', async (_, write, format = 'anthropic') => {
    const [team, other] = await Promise.all([newTeam(), newTeam()]);
    const id = await team.thread(`{"format":"${format}","messages":[${write()}]}`);
    const exported = (await team.send('GET', '/v1/export')).text;
    await other.post('/v1/import', exported, { 'content-type': 'application/x-ndjson' });
    for (const { text } of [
      await team.send('GET', `/v1/threads/${id}/messages`),
      await other.send('GET', '/v1/export'),
    ]) {
      expect(text).toContain(write());
    }
  });
});

test('the Conversations API shows files, whichever format they were stored in', async () => {
  const notes = { type: 'document', source: { type: 'base64', media_type: 'text/plain', data: btoa('Minutes') } };
  const id = await api.thread(anthropic(shown(image(shot), notes)));
  const [{ content }] = (await api.get(`/openai/v1/conversations/${id}/items`)).data;
  expect(content).toMatchObject([{ image_url: `data:image/png;base64,${shot}` }, { text: 'Minutes' }]);
});

test('text that looks like a reference stays text', async () => {
  const lookalike = `~${'0'.repeat(24)}.${'0'.repeat(32)}.standard~`;
  const message = shown({ type: 'text', text: lookalike }, image(lookalike), image(shot));
  const id = await api.thread(anthropic(message));
  expect((await api.messages(id))[0].message).toEqual(message);
  const { request } = await api.replay(id, { format: 'anthropic' });
  expect(request.messages[0].content.map(({ text }) => text)).toEqual([lookalike, expect.any(String), undefined]);
});

test('a file outlives a deletion that races with its next use', async () => {
  let id = await api.thread(anthropic(shown(image(shot))));
  for (let round = 0; round < 15; round++) {
    const next = await api.thread();
    await Promise.all([api.append(next, anthropic(shown(image(shot)))), api.ok('DELETE', `/v1/threads/${id}`)]);
    expect(sentIn(await api.replay((id = next), { format: 'anthropic' }))).toEqual([shot]);
  }
});

test('the audit copy of a dropped result keeps its file', async () => {
  const result = { type: 'tool_result', tool_use_id: 'none', content: [image(await picture(9, 9))] };
  const id = await api.thread(anthropic(shown(result, image(shot))));
  await api.post(`/v1/threads/${id}/drop-unpaired-tool-results`);
  expect(JSON.stringify(await api.get(`/v1/audit-records?threadId=${id}`))).toContain(JSON.stringify(result));
  expect((await api.messages(id))[0].message).toEqual(shown(image(shot)));
});

test('a team keeps one copy for as long as a message holds it, also of what was stored inline', async () => {
  const database = await emptyDatabase();
  const service = await new Service(database.settings).start();
  const expectRows = (table, count) => `DO $$ BEGIN ASSERT (SELECT count(*) FROM ${table}) = ${count}; END $$;`;
  try {
    const [team, other] = [await service.admin.newTeam(), await service.admin.newTeam()];
    const [rewound, erased, inline] = await several(3, (seed) => picture(8100, 8, { seed }));
    const first = await team.thread(anthropic(shown(image(shot)), shown(image(rewound))));
    const url = `data:image/png;base64,${shot}`;
    await team.thread({ messages: [shown({ type: 'image_url', image_url: { url } })] });
    await other.thread(anthropic(shown(image(shot))));
    const fork = await team.post(`/v1/threads/${first}/fork`);
    await team.ok('DELETE', `/v1/threads/${first}`);
    expect(sentIn(await team.replay(fork.id, { format: 'gemini' }))).toEqual([shot, rewound]);
    await team.replay(fork.id, { format: 'anthropic' });
    await team.post(`/v1/threads/${fork.id}/rewind`, { throughSeq: 1 });
    await team.post('/v1/turns', { thread: { userId: 'ann' }, ...anthropic(shown(image(erased))) });
    await team.ok('DELETE', '/v1/users/ann');
    const old = await team.thread(anthropic(shown({ type: 'text', text: 'To be replaced' })));
    await service.stop();

    const message = shown(image(inline, 'image/jpeg'));
    runSql(
      database,
      `${expectRows('media_files', 2)} ${expectRows('media_renditions', 0)}
       UPDATE messages SET body = '${JSON.stringify(message)}' WHERE body LIKE '%To be replaced%';
       UPDATE threads SET has_inline_media = true;`,
    );
    await service.start();
    const before = await team.get(`/v1/threads/${old}`);
    const replays = await several(3, () => team.replay(old, { format: 'anthropic' }));
    for (const { repairs } of replays) expect(repairs).toMatchObject([{ code: 'media_converted', seq: 1 }]);
    expect((await team.messages(old))[0].message).toEqual(message);
    expect(await team.get(`/v1/threads/${old}`)).toEqual(before);
  } finally {
    await service.stop();
    await database.drop();
  }
});
