import { asObject, asObjects, asString, isObject, type Json, type JsonObject } from '../../json/json.js';
import { readUsage, sum, type TokenCounts } from '../usage.js';
import type { Reply } from '../wire-format.js';

export function readReply(response: JsonObject): Reply {
  const [choice] = asObjects(response.choices);
  return {
    messages: isObject(choice?.message) ? [choice.message] : [],
    model: asString(response.model),
    stopReason: asString(choice?.finish_reason),
    usage: readUsage(usageIn(response), count),
  };
}

/** The usage in a response or a chunk. Kimi puts it in the choice, and Groq in a field of its own. */
export const usageIn = ({ usage, choices, x_groq }: JsonObject): Json =>
  [usage, asObjects(choices)[0]?.usage, asObject(x_groq).usage].find((one) => Object.keys(asObject(one)).length);

function count(usage: JsonObject): TokenCounts {
  const [prompt, completion] = [asObject(usage.prompt_tokens_details), asObject(usage.completion_tokens_details)];
  const inputTokens = sum(usage.prompt_tokens);
  // Grok and Gemini leave thinking out of `completion_tokens`, and Gemini shows it nowhere but in the total.
  const outputTokens = Math.max(sum(usage.completion_tokens), sum(usage.total_tokens) - inputTokens);
  const uncounted = usage.completion_tokens == null ? 0 : outputTokens - sum(usage.completion_tokens);
  return {
    inputTokens,
    outputTokens,
    // The other names are DeepSeek's, Kimi's and Mistral's.
    cacheReadTokens: sum(
      prompt.cached_tokens || usage.prompt_cache_hit_tokens || usage.cached_tokens || usage.num_cached_tokens,
    ),
    cacheWriteTokens: sum(prompt.cache_write_tokens || usage.cache_creation_input_tokens),
    reasoningTokens: sum(completion.reasoning_tokens || usage.reasoning_tokens || uncounted),
  };
}
