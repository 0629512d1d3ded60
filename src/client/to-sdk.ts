// The service writes each provider's REST body. Three SDKs want something a little different.
import type { Format } from './formats.js';
import { fromBase64 } from './portable.js';

type Fields = Record<string, unknown>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/** A copy in which each object has gone through `change`, except under the keys that hold a tool's own data. */
function mapObjects(value: unknown, ownData: RegExp, change: (object: Fields) => Fields): unknown {
  if (Array.isArray(value)) return value.map((element) => mapObjects(element, ownData, change));
  if (!isFields(value)) return value;
  const members = Object.entries(value).map(([key, member]): [string, unknown] => [
    key,
    ownData.test(key) ? member : mapObjects(member, ownData, change),
  ]);
  return change(Object.fromEntries(members));
}

/** The SDK silently drops fields in snake_case, as Python writes them, and has the system prompt in `config`. */
function gemini(request: Fields): Fields {
  const camelCase = (key: string) => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const { contents, ...config } = mapObjects(
    request,
    /^(args|(response|parameters)(_?json_?schema)?|part_?metadata)$/i,
    (object) =>
      Object.fromEntries(
        Object.entries(object).flatMap(([key, value]) => (value === null ? [] : [[camelCase(key), value]])),
      ),
  ) as Fields;
  return { contents, config };
}

/** The SDK takes bytes, and would encode base64 a second time. */
const bedrock = (request: Fields) =>
  mapObjects(request, /^(input|json)$/, (object) => {
    for (const key of ['bytes', 'redactedContent']) {
      if (typeof object[key] === 'string') object[key] = fromBase64(object[key]);
    }
    return object;
  });

/** The SDK refuses system messages that it was not told to expect, and schemas that are plain JSON. */
const aiSdk = (request: Fields) => ({
  ...request,
  ...((request.messages as Fields[]).some(({ role }) => role === 'system') && { allowSystemInMessages: true }),
  ...(isFields(request.tools) && { tools: toolSet(request.tools as Record<string, Fields>) }),
});

/** Each schema is wrapped as the SDK's `jsonSchema()` does it. Tools that were stored as a list have their names. */
function toolSet(tools: Record<string, Fields>): Fields {
  const entries = Object.entries(tools).map(([key, { name = key, inputSchema, ...tool }]): [string, Fields] => {
    const jsonSchema = (isFields(inputSchema) && inputSchema.jsonSchema) || inputSchema;
    const schema = { [Symbol.for('vercel.ai.schema')]: true, jsonSchema, validate: undefined };
    return [name as string, { ...tool, inputSchema: inputSchema && schema }];
  });
  return Object.fromEntries(entries);
}

const ADAPTERS: Partial<Record<Format, (request: Fields) => unknown>> = { gemini, bedrock, 'ai-sdk': aiSdk };

export const forSdk = (format: Format, request: Fields): unknown => ADAPTERS[format]?.(request) ?? request;
