import {
  asObject,
  asObjects,
  asString,
  isArray,
  omit,
  withoutNulls,
  type Json,
  type JsonObject,
} from '../../json/json.js';
import { errorText, extend, finishedInput, RAN_OUT } from '../streaming.js';
import type { Assembly } from '../wire-format.js';

const STREAMED_TEXT = ['refusal', 'reasoning', 'reasoning_content'];

export function assemble(events: readonly JsonObject[]): Assembly {
  const draft = new Draft();
  const response: JsonObject = {};
  let finishReason: string | undefined;
  let error: string | undefined;
  for (const event of events) {
    // With several choices, the first is the reply.
    const choice = asObjects(event.choices).find(({ index }) => !index) ?? {};
    draft.apply(asObject(choice.delta));
    finishReason = asString(choice.finish_reason) || finishReason;
    response.model ||= event.model;
    response.usage = event.usage ?? response.usage;
    const failure = event.error ?? choice.error ?? (finishReason === 'error' ? 'the provider gave up' : undefined);
    if (failure != null) error ??= errorText(failure);
  }
  if (RAN_OUT.includes(finishReason)) draft.dropUnfinishedCall();
  const message = draft.finish();
  response.choices = [{ index: 0, message, finish_reason: finishReason }];
  return { response, error, ending: finishReason ? 'whole' : message.tool_calls ? 'cut' : 'unconfirmed' };
}

class Draft {
  private readonly message: JsonObject = { role: 'assistant', content: null };
  private readonly blocks: JsonObject[] = [];
  private readonly calls: JsonObject[] = [];
  private readonly callsByIndex = new Map<unknown, JsonObject>();
  private readonly details: JsonObject[] = [];
  private readonly annotations: JsonObject[] = [];

  apply(delta: JsonObject): void {
    for (const key of STREAMED_TEXT) if (delta[key]) extend(this.message, key, delta[key]);
    const blocks = isArray(delta.content)
      ? delta.content
      : delta.content
        ? [{ type: 'text', text: delta.content }]
        : [];
    for (const block of asObjects(blocks)) this.addBlock(block);
    for (const call of asObjects(delta.tool_calls)) this.addCall(call);
    for (const detail of asObjects(delta.reasoning_details)) this.addDetail(detail);
    for (const annotation of asObjects(delta.annotations)) this.annotations.push(annotation);
    if (delta.function_call) extendCall(this.message, 'function_call', asObject(delta.function_call));
    if (delta.extra_content) this.message.extra_content = delta.extra_content;
  }

  dropUnfinishedCall(): void {
    const isWhole = (call: Json) => finishedInput(asString(asObject(call).arguments) ?? '', true) !== undefined;
    if (!isWhole(this.calls.at(-1)?.function)) this.calls.pop();
    if (!isWhole(this.message.function_call)) delete this.message.function_call;
  }

  finish(): JsonObject {
    const [first] = this.blocks;
    const some = (list: JsonObject[]) => (list.length ? list : undefined);
    return {
      ...this.message,
      content: this.blocks.length === 1 && first?.type === 'text' ? first.text : (some(this.blocks) ?? null),
      reasoning_details: some(this.details),
      annotations: some(this.annotations),
      tool_calls: some(this.calls),
    };
  }

  private addBlock(block: JsonObject): void {
    const last = this.blocks.at(-1);
    if (last?.type === 'text' && block.type === 'text') extend(last, 'text', block.text);
    else if (last?.type === 'thinking' && block.type === 'thinking') {
      const words = [...asObjects(last.thinking), ...asObjects(block.thinking)].map((chunk) => asString(chunk.text));
      last.thinking = [{ type: 'text', text: words.join('') }];
    } else this.blocks.push({ ...block });
  }

  private addCall(delta: JsonObject): void {
    let call = this.callsByIndex.get(delta.index);
    // Some hosts give parallel calls one index, or none; a new id then marks a new call.
    if (!call || (delta.id && call.id && delta.id !== call.id) || isWholeCall(delta, call)) {
      call = { id: undefined, type: 'function' };
      this.calls.push(call);
      this.callsByIndex.set(delta.index, call);
    }
    call.id ||= delta.id ?? undefined;
    Object.assign(call, withoutNulls(omit(delta, 'index', 'id', 'function', 'custom', '__proto__')));
    for (const key of ['function', 'custom']) if (delta[key]) extendCall(call, key, asObject(delta[key]));
  }

  /** OpenRouter sends each detail in pieces, the signature last. */
  private addDetail(delta: JsonObject): void {
    const last = this.details.at(-1);
    const continues = last && last.type === delta.type && last.index === delta.index && !last.signature && !last.data;
    if (!continues) return void this.details.push({ ...delta });
    extend(last, 'text', delta.text);
    extend(last, 'summary', delta.summary);
    Object.assign(last, withoutNulls(omit(delta, 'text', 'summary', '__proto__')));
  }
}

const isWholeCall = (delta: JsonObject, open: JsonObject) =>
  delta.index == null && !!asObject(delta.function).name && !!asObject(open.function).name;

function extendCall(owner: JsonObject, key: string, delta: JsonObject): void {
  const target = asObject(owner[key]);
  target.name ||= delta.name ?? undefined;
  if (key === 'custom') extend(target, 'input', delta.input);
  else extend(target, 'arguments', delta.arguments ?? '');
  owner[key] = target;
}
