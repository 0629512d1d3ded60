import { asString } from '../../json/json.js';
import { ANY_SCHEMA, OPENAI_SCHEMAS } from '../json-schema.js';
import { ANY_MEDIA, CLAUDE_MEDIA, GEMINI_MEDIA, OPENAI_MEDIA } from '../media-limits.js';
import { isCommonImage, isPdf } from '../media.js';
import { CLAUDE, GEMINI, OPENAI } from '../model-families.js';
import { readSystem } from '../openai-chat/reader.js';
import { LENIENT } from '../rules.js';
import type { WireFormat } from '../wire-format.js';
import { systemAsString } from '../writing.js';
import { ITEM_FIELDS, OPENAI_ITEM_RULES } from './fields.js';
import { read } from './reader.js';
import { readReply } from './reply.js';
import { assemble } from './stream.js';
import { tools } from './tools.js';
import { write } from './writer.js';

export const openaiResponses: WireFormat = {
  name: 'openai-responses',
  listField: 'input',
  systemField: 'instructions',
  argumentsAsText: true,
  rules: {
    ...LENIENT,
    family: 'openai',
    leadingSystem: 'list',
    laterSystem: 'anywhere',
    groupCalls: 'no',
    errorFlag: 'no',
    idPattern: /^\P{Cs}{1,64}$/u,
    idsUniqueIn: 'request',
    objectArguments: false,
    ...OPENAI_ITEM_RULES,
    ...OPENAI_MEDIA,
    toolSchemas: OPENAI_SCHEMAS,
    openAiStrictMode: true,
    resultMedia: ['image', 'document'],
  },
  modelRules: [
    [/./, { ...ANY_MEDIA, checksItemIds: false, fields: ITEM_FIELDS, toolSchemas: ANY_SCHEMA }],
    [OPENAI, { ...OPENAI_ITEM_RULES, ...OPENAI_MEDIA, toolSchemas: OPENAI_SCHEMAS }],
    [CLAUDE, CLAUDE_MEDIA],
    [GEMINI, GEMINI_MEDIA],
    [/deepseek/, { media: [] }],
  ],
  recognisesMessage: ({ type, role }) => role == null && /^reasoning$|_call(_output)?$/.test(asString(type) ?? ''),
  recognisesBlock: ({ type }) => /^((in|out)put_text|input_image|input_file)$/.test(asString(type) ?? ''),
  recognisesEvent: ({ type }) => !!asString(type)?.startsWith('response.'),
  read,
  readSystem,
  readReply,
  takes: (media) => isCommonImage(media) || isPdf(media),
  write,
  writeSystem: systemAsString,
  tools,
  assemble,
};
