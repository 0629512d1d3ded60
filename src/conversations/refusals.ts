import { openAiRefusal, type RefusalShape } from '../http/refusal-shapes.js';

export const OPENAI_PREFIX = 'openai/v1';

export const conversationsRefusal: RefusalShape = (problem) =>
  openAiRefusal(problem, /^(items|metadata|after|limit|order)\b\S*/.exec(problem.message)?.[0]);
