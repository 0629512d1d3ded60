import { asObject, asObjects, asString, isArray, isObject, type Json, type JsonObject } from '../../json/json.js';
import { errorText, lostWith, RAN_OUT } from '../streaming.js';
import type { Assembly } from '../wire-format.js';
import { usageIn } from './reply.js';
import { StreamedMessage } from './streamed-message.js';

/** Finish reasons by which a host says that it gave up. The last three are GLM's, DeepSeek's and vLLM's. */
const FAILURES: readonly Json[] = ['error', 'network_error', 'insufficient_system_resource', 'abort'];

export function assemble(events: readonly JsonObject[]): Assembly {
  const streamed = new StreamedMessage();
  const response: JsonObject = {};
  const lost: string[] = [];
  let whole: JsonObject | undefined;
  let finishReason: string | undefined;
  let error: string | undefined;
  for (const event of events) {
    // With several choices, the first is the reply.
    const choice = asObjects(event.choices).find(({ index }) => !index) ?? {};
    const [usage, failure] = [usageIn(event), failureIn(event, choice)];
    streamed.add(asObject(choice.delta));
    if (isObject(choice.message)) whole = choice.message;
    finishReason = asString(choice.finish_reason) || finishReason;
    response.model ||= event.model;
    response.usage = usage ?? response.usage;
    error ??= failure;
    if (!isArray(event.choices) && !usage && !failure) lost.push(...lostWith(event));
  }
  // A host that cannot stream a reply sends it as one message.
  if (whole && streamed.isEmpty) streamed.add(whole);
  const message = streamed.finish(RAN_OUT.includes(finishReason) || finishReason === 'content_filter');
  response.choices = [{ index: 0, message, finish_reason: finishReason }];
  if (finishReason) return { response, error, lost, ending: 'whole' };
  return { response, error, lost, ending: message.tool_calls ? 'cut' : 'unconfirmed' };
}

function failureIn(event: JsonObject, choice: JsonObject): string | undefined {
  const error = event.error || choice.error || asObject(event.x_groq).error;
  if (error) return errorText(error);
  if (event.object === 'error' || event.type === 'error') return errorText(event);
  const reason = [choice.finish_reason, choice.native_finish_reason].find((one) => FAILURES.includes(one));
  return reason ? `The provider gave up, with the finish reason ${asString(reason)}.` : undefined;
}
