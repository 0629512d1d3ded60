import { asObject, asObjects, asString, isArray, type JsonObject } from '../../json/json.js';
import { readUsage, sum, type TokenCounts } from '../usage.js';
import type { Reply } from '../wire-format.js';

export function readReply(response: JsonObject): Reply {
  return {
    messages: isArray(response.content) && response.role ? [{ role: response.role, content: response.content }] : [],
    model: asString(response.model),
    stopReason: asString(response.stop_reason),
    usage: readUsage(response.usage, count),
  };
}

/** The totals leave out the cache, and what a compaction on the server used. */
function count(usage: JsonObject): TokenCounts {
  const runs = [usage, ...asObjects(usage.iterations).filter(({ type }) => type === 'compaction')];
  const total = (key: string) => runs.reduce((tokens, run) => sum(tokens, run[key]), 0);
  const [cacheReadTokens, cacheWriteTokens] = [total('cache_read_input_tokens'), total('cache_creation_input_tokens')];
  return {
    inputTokens: total('input_tokens') + cacheReadTokens + cacheWriteTokens,
    outputTokens: total('output_tokens'),
    cacheReadTokens,
    cacheWriteTokens,
    reasoningTokens: sum(asObject(usage.output_tokens_details).thinking_tokens),
  };
}
