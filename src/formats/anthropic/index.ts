import { asString } from '../../json/json.js';
import { ANTHROPIC_MEDIA } from '../media-limits.js';
import { isCommonImage, isPdf, plainTextOf } from '../media.js';
import { CLAUDE_RULES } from '../model-families.js';
import { LENIENT } from '../rules.js';
import type { WireFormat } from '../wire-format.js';
import { read, readSystem } from './reader.js';
import { readReply } from './reply.js';
import { assemble } from './stream.js';
import { tools } from './tools.js';
import { write, writeSystem } from './writer.js';

const OWN_BLOCK = /^((\w+_)?tool_(use|result)|(redacted_)?thinking)$/;

/** Sonnet 5 takes a system message too, but is reported to ignore it. */
const TAKES_SYSTEM_ROLE = /(opus-(4[-.][89]|[5-9])|(sonnet|haiku)-(5[-.][5-9]|[6-9])|mythos-[5-9])\b|fable/;

export const anthropic: WireFormat = {
  name: 'anthropic',
  listField: 'messages',
  systemField: 'system',
  rules: {
    ...LENIENT,
    ...CLAUDE_RULES,
    ...ANTHROPIC_MEDIA,
    family: 'claude',
    maxMessages: 100_000,
    groupCalls: 'preferred',
    groupResults: 'preferred',
    textAndCalls: 'text-first',
    besideResults: 'anything',
    errorsAreText: true,
    idPattern: /^[\w-]{1,64}$/,
    namePattern: /^\P{Cs}{1,200}$/u,
    resultMedia: ['image', 'document'],
    claudeMarkers: true,
    holdsPortableThinking: true,
  },
  modelRules: [[TAKES_SYSTEM_ROLE, { laterSystem: 'between-user-and-reply' }]],
  recognisesMessage: () => false,
  recognisesBlock: ({ type, source }) =>
    OWN_BLOCK.test(asString(type) ?? '') || ((type === 'image' || type === 'document') && source != null),
  recognisesEvent: ({ type }) => /^(message|content_block)_/.test(asString(type) ?? ''),
  read,
  readSystem,
  readReply,
  takes: (media) => isCommonImage(media) || isPdf(media) || !!plainTextOf(media)?.trim(),
  write,
  writeSystem,
  tools,
  assemble,
};
