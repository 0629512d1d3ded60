import { toBase64 } from './portable.js';

/** Unlike `instanceof`, this also knows a value from another frame or sandbox. */
const isA = (name: string, value: unknown) => Object.prototype.toString.call(value) === `[object ${name}]`;

/** How Zod 4 and other schema libraries offer their JSON Schema. */
interface StandardSchema {
  '~standard'?: { jsonSchema?: { input(options: { target: string }): unknown } };
}

/** JSON in which bytes are base64, as in the providers' REST bodies, and errors and schemas keep their meaning. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value, function (this: Record<string, unknown>, key, converted: unknown) {
    // By now a Buffer has turned itself into a list of numbers.
    const given = this[key];
    if (typeof given !== 'object') return converted;
    const schema = (given as StandardSchema | null)?.['~standard']?.jsonSchema;
    if (schema) return schema.input({ target: 'draft-07' });
    if (isA('Error', given)) return { name: (given as Error).name, message: (given as Error).message };
    if (isA('ArrayBuffer', given)) return toBase64(new Uint8Array(given as ArrayBuffer));
    if (!ArrayBuffer.isView(given)) return converted;
    return toBase64(new Uint8Array(given.buffer, given.byteOffset, given.byteLength));
  });
