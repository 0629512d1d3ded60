// What SDK values need on their way to the service.
import { types } from 'node:util';
import type { Format } from './formats.js';

/** JSON in which bytes are base64, as in the providers' REST bodies, and errors keep their message. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, function (this: Record<string, unknown>, key, converted: unknown) {
    // By now a Buffer has turned itself into a list of numbers.
    const given = this[key];
    if (types.isNativeError(given)) return { name: given.name, message: given.message };
    if (types.isArrayBuffer(given)) return Buffer.from(given).toString('base64');
    if (!ArrayBuffer.isView(given)) return converted;
    return Buffer.from(given.buffer, given.byteOffset, given.byteLength).toString('base64');
  });

/** The result of `generateText` keeps its reply behind getters, which JSON does not see. */
export function withPlainResponse<Input extends { format?: Format; response?: unknown }>(input: Input): Input {
  if (input.format !== 'ai-sdk' || !input.response) return input;
  const { responseMessages, response, messages, modelId, finishReason, totalUsage, usage } = input.response as Record<
    string,
    unknown
  >;
  return { ...input, response: { responseMessages, response, messages, modelId, finishReason, totalUsage, usage } };
}
