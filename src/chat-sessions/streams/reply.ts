// What the end of a stream appends to its thread. It does no I/O.
import { isBlank, textOf, textPart, type Reading } from '../../formats/message.js';
import { readStored } from '../../formats/read.js';
import { FormatError } from '../../formats/reading.js';
import { FORMATS } from '../../formats/registry.js';
import type { Assembly, Reply } from '../../formats/wire-format.js';
import { draftsOf, label, type Draft } from '../../history/append/drafts.js';
import { Problem } from '../../http/problem.js';
import { parseExact, RawJson, stringify } from '../../json/exact.js';
import { asObject, type Json } from '../../json/json.js';
import type { ChatObject, Ending } from '../chat-objects/chat-object.entity.js';

/** What the writer may add to an ending. */
export interface Closing {
  response?: RawJson;
  metadata?: RawJson;
  error?: string;
}

interface Outcome {
  drafts: Draft[];
  status: Ending;
  error?: string;
}

export const STOPPED_SHORT = "The stream stopped before the provider's closing event.";

/** `lastMessage` is the JSON text of the message that the stream may carry on. */
export async function replyOf(
  object: ChatObject,
  events: string[],
  ending: Ending,
  closing: Closing,
  lastMessage?: string,
): Promise<Outcome> {
  const author = { format: object.format, model: object.model ?? undefined, agent: object.agent ?? undefined };
  if (closing.response) {
    const given = FORMATS[object.format].readReply(asObject(parseExact(closing.response.text)));
    if (given.error !== undefined)
      return { drafts: await interrupted(object, given), status: 'failed', error: given.error };
    return { drafts: await draftsOf({ ...author, response: closing.response }), status: ending };
  }
  if (!events.length) return { drafts: [], status: ending, error: closing.error };

  const parse = (text: string) => asObject(parseExact(text));
  const assembly = FORMATS[object.format].assemble(events.map(parse), lastMessage ? parse(lastMessage) : undefined);
  const reply = FORMATS[object.format].readReply(assembly.response);
  let error = closing.error ?? assembly.error;
  if (ending === 'completed' && assembly.ending === 'whole' && error === undefined) {
    try {
      const response = new RawJson(stringify(assembly.response));
      const drafts = reply.messages.length ? await draftsOf({ ...author, response }) : [];
      return { drafts, status: ending, error: lossIn(assembly) };
    } catch (refusal) {
      if (!(refusal instanceof Problem)) throw refusal;
      error = `The events do not add up to a reply: ${refusal.message}`;
    }
  }
  const drafts = await interrupted(object, reply);
  if (ending !== 'completed') return { drafts, status: ending, error };
  return { drafts, status: isBroken(assembly, error) ? 'failed' : ending, error: error ?? STOPPED_SHORT };
}

const lossIn = ({ lost }: Assembly) =>
  lost?.length ? `The stored reply may lack a part. The stream held ${[...new Set(lost)].join(', and ')}.` : undefined;

/** Where nothing shows that the stream broke, the writer's word stands for the chat object, though not for the message. */
const isBroken = (assembly: Assembly, error: string | undefined) =>
  error !== undefined || assembly.ending !== 'unconfirmed';

async function interrupted(object: ChatObject, { messages, model, usage }: Reply): Promise<Draft[]> {
  const { marksUnfinished } = FORMATS[object.format];
  const isSound = (message: Json) => readingsOf(object, message).length > 0;
  const written = marksUnfinished ? messages.filter(isSound) : onlyText(object, messages);
  if (!written.length) return [];
  const drafts = await draftsOf({
    format: object.format,
    messages: new RawJson(stringify(written)),
    model: object.model ?? label(model) ?? undefined,
    agent: object.agent ?? undefined,
    usage: usage && { ...usage, raw: new RawJson(stringify(usage.raw)) },
  });
  return drafts.map((draft) => ({ ...draft, row: { ...draft.row, interrupted: true, opensTurn: true } }));
}

/** A half-received call or thought must never reach a replay. */
function onlyText(object: ChatObject, messages: readonly Json[]): Json[] {
  const text = messages
    .map((message) => saidIn(object, message))
    .filter(Boolean)
    .join('\n\n');
  if (isBlank(text)) return [];
  const format = FORMATS[object.format];
  return format.write({ seq: null, role: 'assistant', parts: [textPart(text)], tokens: 0 }, format.rules);
}

function saidIn(object: ChatObject, message: Json): string {
  const spoken = readingsOf(object, message).filter(({ role }) => role === 'assistant');
  const parts = spoken.flatMap((reading) => reading.parts);
  return textOf(
    parts.map((part) => (part.kind === 'opaque' && part.fallback ? textPart(part.fallback) : part)),
    '',
  );
}

/** None, if the events added up to something that is not of the format. */
function readingsOf({ format }: ChatObject, message: Json): readonly Reading[] {
  try {
    return readStored(format, stringify(message), false);
  } catch (error) {
    if (error instanceof FormatError) return [];
    throw error;
  }
}
