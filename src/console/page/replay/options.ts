// A replay's options are known from the OpenAPI document, so a new one needs no change here.
import type { OpenApi, OptionSchema } from '../answers.js';
import type { Api } from '../api.js';
import { currentRoute } from '../route.js';

export type OptionSchemas = Record<string, OptionSchema>;

let known: OptionSchemas | undefined;

export async function fetchOptionSchemas(api: Api, signal: AbortSignal): Promise<OptionSchemas> {
  known ??= (await api.get<OpenApi>('openapi.json', {}, signal)).components.schemas.ReplayOptions.properties;
  return known;
}

/** The options in the address, as a replay's body. */
export function currentOptions(schemas: OptionSchemas): Record<string, unknown> {
  const route = currentRoute();
  const given = Object.entries(schemas).flatMap(([name, schema]) => {
    const text = route[name]?.trim();
    return text ? [[name, valueOf(text, schema)] as const] : [];
  });
  return Object.fromEntries(given);
}

/** What cannot be read goes as it was typed, so that the service says what is wrong with it. */
function valueOf(text: string, { type }: OptionSchema): unknown {
  if (type === 'array') return text.split(/[\s,]+/).filter(Boolean);
  return type === 'integer' && /^\d+$/.test(text) ? Number(text) : text;
}
