// Makes requests for an operation of the OpenAPI document: as its schemas describe them, nearly so, or junk.
import fc from 'fast-check';
import { escaped, garbled, mutated, NUMBERS, strings, textOf, values } from './junk.js';

const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 5 }, rare);
const sometimes = (arbitrary) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 2 }, arbitrary);

/** `names` are ids that exist, so that a request can get past its 404. */
export function requestsFor(document, names) {
  const resolve = (schema) => {
    const { $ref } = schema.oneOf ? schema : (schema.allOf?.[0] ?? schema);
    return $ref ? document.components.schemas[$ref.split('/').at(-1)] : schema;
  };

  function shaped(given) {
    const schema = resolve(given);
    const { type, properties, required = [], minimum = 0, maximum = 9 } = schema;
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (schema.oneOf) return fc.oneof(...schema.oneOf.map(shaped));
    if (schema.format === 'date') return fc.constantFrom('1000-01-01', '2026-01-31', '2999-12-31');
    if (type === 'string') return mostly(fc.constantFrom(...names), strings);
    if (type === 'boolean') return fc.boolean();
    if (type === 'integer') return fc.constantFrom(minimum, minimum + 1, minimum + 2, maximum);
    if (type === 'number') return fc.constantFrom(Number.MIN_VALUE, 0.5, maximum);
    if (type === 'array') return fc.array(shaped(schema.items), { maxLength: 3 });
    if (!properties) return type === 'object' ? fc.dictionary(strings, values(), { maxKeys: 3 }) : values();
    const fields = Object.entries(properties).map(([name, field]) => {
      const value = field.nullable ? fc.option(shaped(field)) : shaped(field);
      return [name, required.includes(name) ? value : sometimes(value)];
    });
    return fc.record(Object.fromEntries(fields));
  }

  function bodies([type, { schema }]) {
    const { example = {} } = resolve(schema);
    const junk = fc.oneof(values().map(textOf), fc.uint8Array());
    if (type !== 'application/json') return fc.oneof(fc.constant(example), garbled(fc.constant(example)), junk);
    const filled = shaped(schema).map((fields) => ({ ...example, ...JSON.parse(JSON.stringify(fields)) }));
    const sound = fc.oneof(fc.constant(example), filled, shaped(schema));
    return fc.oneof(mostly(sound.map(textOf), garbled(sound.map(textOf))), mostly(mutated(sound).map(textOf), junk));
  }

  function parameter({ in: place, name, required, schema }) {
    const value = mostly(shaped(schema ?? { type: 'string' }), fc.oneof(strings, fc.constantFrom(...NUMBERS)));
    return (required ? value : sometimes(value)).map((one) => ({
      place,
      name,
      text: one === undefined ? one : escaped(typeof one === 'object' ? textOf(one) : String(one)),
    }));
  }

  return (method, template, { parameters = [], requestBody }) => {
    const [content] = Object.entries(requestBody?.content ?? {});
    const types = mostly(
      fc.constant(content?.[0]),
      fc.constantFrom('text/event-stream', 'application/x-ndjson', 'text/plain', ';', undefined),
    );
    const extra = fc.tuple(fc.constantFrom('metadata.', 'metadata.', 'limit', ''), strings, strings);
    return fc
      .record({
        given: fc.tuple(...parameters.map(parameter)),
        extra: mostly(fc.constant(undefined), extra),
        body: content ? bodies(content) : fc.constant(undefined),
        type: types,
      })
      .map(({ given, extra, body, type }) => {
        const at = (place) =>
          given.filter((one) => one.place === place && one.text !== undefined).map(({ name, text }) => [name, text]);
        const path = at('path').reduce((filled, [name, text]) => filled.replace(`{${name}}`, () => text), template);
        const query = [...at('query'), ...(extra ? [[extra[0] + escaped(extra[1]), escaped(extra[2])]] : [])];
        const headers = { ...Object.fromEntries(at('header')), ...(type && { 'content-type': type }) };
        return { method, template, path: `${path}?${query.map((pair) => pair.join('=')).join('&')}`, body, headers };
      });
  };
}
