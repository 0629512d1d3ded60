import { asObject, asObjects, asString, withoutNulls, type JsonObject } from '../../json/json.js';
import { errorText } from '../streaming.js';
import type { Assembly } from '../wire-format.js';
import { field } from './spelling.js';

export function assemble(events: readonly JsonObject[]): Assembly {
  const parts: JsonObject[] = [];
  const response: JsonObject = {};
  let finishReason: string | undefined;
  let error: string | undefined;
  for (const event of events) {
    const candidate = asObjects(event.candidates).find(({ index }) => !index) ?? {};
    for (const part of asObjects(asObject(candidate.content).parts)) addPart(parts, withoutNulls(part));
    finishReason = asString(field(candidate, 'finishReason')) ?? finishReason;
    response.modelVersion ??= field(event, 'modelVersion');
    response.usageMetadata = field(event, 'usageMetadata') ?? response.usageMetadata;
    const blocked = asString(field(asObject(field(event, 'promptFeedback')), 'blockReason'));
    if (event.error ?? blocked) error = errorText(event.error ?? `the prompt was blocked: ${blocked}`);
  }
  response.candidates = [{ content: { role: 'model', parts }, finishReason }];
  return { response, error, ending: finishReason ? 'whole' : 'cut' };
}

/** Text arrives in pieces. A signature closes its part: signed parts are never joined with what follows. */
function addPart(parts: JsonObject[], part: JsonObject): void {
  const last = parts.at(-1);
  const text = asString(part.text);
  const open = last && !field(last, 'thoughtSignature') && !last.thought === !part.thought && asString(last.text);
  if (text !== undefined && open) parts[parts.length - 1] = { ...last, ...part, text: open + text };
  else if (text !== '' || field(part, 'thoughtSignature')) parts.push(part);
}
