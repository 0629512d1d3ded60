import { keyIn } from '../../formats/gemini/spelling.js';
import type { FormatName } from '../../formats/message.js';
import { FORMATS } from '../../formats/registry.js';
import { label } from '../../history/append/drafts.js';
import type { HistoryInput } from '../../history/messages/messages.dto.js';
import { invalid } from '../../http/problem.js';
import { RawJson } from '../../json/exact.js';
import { asObject, asString, isArray, isObject, type JsonObject } from '../../json/json.js';
import { members, oneLine } from '../../json/scan.js';
import type { Body } from './body.reader.js';
import type { Endpoint } from './endpoints.js';

const rawOf = (text: string | undefined) => (text === undefined ? undefined : new RawJson(oneLine(text)));

/** The body of a call to a model. Its fields stay the text that the app wrote. */
export class ProviderRequest {
  readonly format: FormatName;
  readonly history: HistoryInput;
  /** The provider holds the earlier turns. */
  readonly continues: boolean;
  /** The provider adds to it what we cannot see, so we cannot tell what is broken. */
  readonly leansOnProvider: boolean;
  readonly bytes: Buffer;
  /** The text of each message. */
  readonly messages: string[];

  private readonly fields: Map<string, string>;
  private readonly systemField?: string;

  constructor(
    { bytes, value: body, fields, messages }: Body,
    private readonly endpoint: Endpoint & { model?: string },
  ) {
    const { format, continuing = [], prefixed = [] } = endpoint;
    const { listField, systemField } = FORMATS[format];
    const has = (field: string) => body[field] != null;
    this.format = format;
    this.bytes = bytes;
    this.fields = fields;
    this.systemField = systemField && keyIn(body, systemField);
    this.continues = continuing.some(has);
    this.leansOnProvider = this.continues || prefixed.some(has);
    this.messages = messages ?? this.unlistedIn(body, listField);
    this.history = {
      format,
      model: label(asString(body.model) ?? endpoint.model) ?? undefined,
      system: this.systemField && has(this.systemField) ? rawOf(fields.get(this.systemField)) : undefined,
      messages: new RawJson(`[${this.messages.join()}]`),
      tools: this.toolsIn(body),
    };
  }

  /** The body with the history of a replay's `request`. It gets the replay's tools only if it has none. */
  with(replayed: string): Buffer {
    const { listField, systemField } = FORMATS[this.format];
    const [fields, given] = [new Map(this.fields), members(replayed)];
    if (systemField && this.systemField && !given.has(systemField)) fields.delete(this.systemField);
    for (const [name, text] of given) {
      if (name === systemField) fields.set(this.systemField ?? name, text);
      else if (name === listField || !fields.has(name)) fields.set(name, text);
    }
    return Buffer.from(`{${[...fields].map(([name, text]) => `${JSON.stringify(name)}:${text}`).join()}}`);
  }

  /** Responses also takes a plain string, and Gemini one content alone. */
  private unlistedIn(body: JsonObject, field: string): string[] {
    const [given, text = ''] = [body[field], this.fields.get(field)];
    if (typeof given === 'string' && this.format === 'openai-responses') return [`{"role":"user","content":${text}}`];
    if (isObject(given) && this.format === 'gemini') return [oneLine(text)];
    if (given == null && this.leansOnProvider) return [];
    throw invalid(`${field} must be a list.`);
  }

  private toolsIn(body: JsonObject): RawJson | undefined {
    const { toolsIn } = this.endpoint;
    if (!isArray((toolsIn ? asObject(body[toolsIn]) : body).tools)) return undefined;
    return rawOf((toolsIn ? members(this.fields.get(toolsIn) ?? '{}') : this.fields).get('tools'));
  }
}
