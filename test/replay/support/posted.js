import { newTeam } from '../../support/api.js';
import * as tiny from '../../support/tiny-files.js';
import { listOf } from './render.js';

let team;

/** Posts a history to /v1/replay. The answer also has `list`, the request's messages, and `codes`, its repairs. */
export async function replayOf(format, messages, replay = {}, more = {}) {
  const answer = await (await (team ??= newTeam())).post('/v1/replay', { format, messages, replay, ...more });
  return { ...answer, list: listOf(answer.request), codes: answer.repairs.map(({ code }) => code) };
}

// Anthropic's blocks.
export const text = (words, more) => ({ type: 'text', text: words, ...more });
export const toolUse = (id, input = {}) => ({ type: 'tool_use', id, name: 'track', input });
export const toolResult = (id, content, more) => ({ type: 'tool_result', tool_use_id: id, content, ...more });
export const thinking = (signature) => ({ type: 'thinking', thinking: 'Hmm', signature });
export const file = (type, media_type, data) => ({ type, source: { type: 'base64', media_type, data } });
export const PNG = file('image', 'image/png', tiny.PNG);
export const PDF = file('document', 'application/pdf', tiny.PDF);
