// Models whose demands follow them into whichever format a host speaks.
import { CLAUDE_SCHEMAS, OPENAI_SCHEMAS } from './json-schema.js';
import { CLAUDE_MEDIA, GEMINI_MEDIA, OPENAI_MEDIA } from './media-limits.js';
import { SAFE_NAME, type Rules } from './rules.js';

export const CLAUDE = /claude|\b(opus|sonnet|haiku|fable|mythos)\b/;
export const MISTRAL = /mi[sx]tral|(magi|mini|code|dev)stral|(pix|vox)tral/;
/** The names that Mistral's own API gives its models, as against the names of their weights. */
export const MISTRAL_API =
  /^(mistral\/|ft:.*tral|open-\w+tral|mistral-(medium|tiny|saba)|(labs-)?[a-z]+tral(?!.*(instruct|reasoning))[\w.-]*-(latest|\d{4})$)/;
export const OPENAI = /(^|[/.:])(chat)?gpt-(?!oss)|(^|[/.:])o\d|codex/;
export const GEMINI = /gemini/;
export const EARLY_GEMINI = /gemini-[12]\b/;

const FAMILIES: Record<string, RegExp> = {
  claude: CLAUDE,
  gemini: GEMINI,
  openai: OPENAI,
  mistral: MISTRAL,
  'gpt-oss': /gpt-oss/,
  deepseek: /deepseek/,
  kimi: /kimi|moonshot/,
  grok: /grok/,
  glm: /glm/,
  qwen: /qwen|qwq/,
  minimax: /minimax/,
  nova: /nova-/,
  gemma: /gemma/,
  llama: /(?<!o)llama/,
};

/** A model that we do not know is a family of its own. */
export function familyOf(model: string): string {
  const name = model.toLowerCase();
  return Object.keys(FAMILIES).find((family) => FAMILIES[family]?.test(name)) ?? name;
}

/** Whether a family checks the seal on its thinking against all that came before it. */
export const bindsThinkingToHistory = (family: string | undefined): boolean => family === 'claude';

/** Google documents this value for calls that Gemini did not make; it works on Vertex too. */
export const PLACEHOLDER_SIGNATURE = 'skip_thought_signature_validator';

export const CLAUDE_RULES: Partial<Rules> = {
  userFirst: true,
  refusesBlankText: true,
  trimPrefill: true,
  idsUniqueIn: 'request',
  objectArguments: true,
  ...CLAUDE_MEDIA,
  media: ['image', 'document'],
  toolNamePattern: SAFE_NAME,
  toolSchemas: CLAUDE_SCHEMAS,
  maxCacheMarkers: 4,
  mayEndOnThinking: false,
};

export const MISTRAL_RULES: Partial<Rules> = {
  refusesBlankText: true,
  idPattern: /^[a-zA-Z0-9]{9}$/,
  idsUniqueIn: 'request',
  newIds: 'nine-characters',
  namePattern: SAFE_NAME,
};

export const MISTRAL_CHAT_RULES: Partial<Rules> = {
  ...MISTRAL_RULES,
  developerRole: false,
  laterSystem: 'after-user',
  replyAfterResults: true,
  media: ['image'],
};

export const OPENAI_CHAT_RULES: Partial<Rules> = {
  ...OPENAI_MEDIA,
  maxCallsPerMessage: 128,
  refusedBlocks: ['thinking'],
  toolSchemas: OPENAI_SCHEMAS,
};

export const GEMINI_RULES: Partial<Rules> = {
  ...GEMINI_MEDIA,
  userFirst: true,
  callsFollowUser: true,
  toolNamePattern: /^[a-z_][\w.:-]{0,127}$/i,
  objectArguments: true,
  placeholderSignature: PLACEHOLDER_SIGNATURE,
};
