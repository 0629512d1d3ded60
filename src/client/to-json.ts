import { types } from 'node:util';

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
