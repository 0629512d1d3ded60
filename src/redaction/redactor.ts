// Replaces a text in stored JSON. What does not hold the text keeps its own spelling, digits and order.
import { REFERENCE } from '../formats/media-file.js';
import { tryParse } from '../json/exact.js';
import { children } from '../json/scan.js';

export const MARK = '[redacted]';
/** Providers take only letters, digits, `_` and `-` in a name. */
const MARK_IN_NAME = 'redacted';
const NAME = /^(name|namespace|toolName|tool_name|server_name)$/;

/** What a format itself is made of. A text such as "user" or "a1" is there by chance. */
const STRUCTURE =
  /^(role|type|status|state|phase|execution|object|model|detail|format|ttl|reason|(finish|stop)_?reason|(media|mime)_?type|id|\w+_id|\w*signature|encrypted\w+)$/i;
const CAMEL_CASE_ID = /[a-z]Id$/;
/** Under these may stand bytes, in which a text is there by chance. */
const BYTES = /^(data|bytes|url|image|image_url|file_data|result|redactedContent|redactedData)$/;
const BASE64 = /^[\w+/-]{64,}=*$/;
/** A file may also stand anywhere as a data URL, or as a reference. */
const FILE = `data:[\\w/+.;=-]{0,200};base64,[\\w+/=-]*|${REFERENCE.source}`;

/** Where a value stands: under which key, and whether in data or in a format's own structure. */
interface Place {
  key: string;
  inData: boolean;
}

/**
 * Whether all within this member is a person's, a model's or a tool's own: keys and numbers too.
 * Its object has this `type`, and stands under the key `parent`, which is empty for a whole message or event.
 */
function opensData(parent: string, type: string, key: string): boolean {
  if (key === 'response') return /^function_?response$/i.test(parent);
  // In a UI message's part, or one of the AI SDK's events. Elsewhere an output is text, or parts.
  if (/^(output|rawInput|data)$/.test(key)) return parent === 'parts' || (!parent && /^(tool|data)-/.test(type));
  // The AI SDK's results of this type are lists of parts.
  if (key === 'value') return type !== 'content';
  return /^(artifact|arguments|args|input|json|metadata|messageMetadata|structuredContent)$/.test(key);
}

const escaped = (text: string) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

export class Redactor {
  /** The text as it is, and as it stands in a piece of JSON that cannot be read. */
  readonly spellings: RegExp;
  private readonly pattern: RegExp;

  constructor(private readonly secret: string) {
    const inJson = JSON.stringify(secret).slice(1, -1);
    const inAscii = inJson.replace(
      /[\u0080-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    this.spellings = new RegExp([inAscii, inJson, secret].map(escaped).join('|'), 'g');
    // A file, or an earlier mark, must stay whole.
    const kept = secret.includes(MARK) ? FILE : `${FILE}|${escaped(MARK)}`;
    this.pattern = new RegExp(`(${kept})|${this.spellings.source}`, 'g');
  }

  text(text: string, mark = MARK): string {
    return text.replace(this.pattern, (_match, kept?: string) => kept ?? mark);
  }

  /** JSON text in a provider's format: a message, an event, or tool definitions. */
  message(json: string): string {
    return this.value(json, { key: '', inData: false });
  }

  /** JSON text that is the caller's own throughout. */
  data(json: string): string {
    return this.value(json, { key: '', inData: true });
  }

  private value(json: string, place: Place): string {
    if (!json.includes(this.secret) && !json.includes('\\')) return json;
    switch (json.trimStart()[0]) {
      case '{':
        return this.object(json, place);
      case '[':
        return this.array(json, place);
      case '"':
        return this.string(json, place);
      default:
        return place.inData && /\d/.test(json) ? JSON.stringify(this.text(json)) : json;
    }
  }

  private array(json: string, place: Place): string {
    const before = children(json).map(([, element]) => element);
    const after = before.map((element) => this.value(element, place));
    return after.every((element, index) => element === before[index]) ? json : `[${after.join()}]`;
  }

  private object(json: string, place: Place): string {
    const given = children(json);
    const type = given.find(([key]) => key === 'type')?.[1].slice(1, -1) ?? '';
    const members = given.map(([key, before]) => {
      const inData = place.inData || opensData(place.key, type, key);
      const [name, value] = [place.inData ? this.text(key) : key, this.value(before, { key, inData })];
      return { name, value, changed: name !== key || value !== before };
    });
    if (!members.some(({ changed }) => changed)) return json;
    const object = `{${members.map(({ name, value }) => `${JSON.stringify(name)}:${value}`).join()}}`;
    const mayBeThinking =
      !place.inData && members.some(({ name, changed }) => changed && /^(thinking|text)$/.test(name));
    // Claude's signature holds its thinking in encrypted form, and would no longer match.
    return mayBeThinking ? object.replace(/"signature"\s*:\s*"[^"\\]*"/g, '"signature":""') : object;
  }

  private string(json: string, { key, inData }: Place): string {
    if (!inData && (STRUCTURE.test(key) || CAMEL_CASE_ID.test(key))) return json;
    const before = JSON.parse(json) as string;
    if (BYTES.test(key) && BASE64.test(before) && before !== this.secret) return json;
    // Arguments and results are often JSON in a string, where the text is escaped once more.
    const holdsJson = /^\s*[{[]/.test(before) && tryParse(before, JSON.parse) !== undefined;
    const inner = holdsJson ? this.data(before) : before;
    const after = this.text(inner, !inData && NAME.test(key) ? MARK_IN_NAME : MARK);
    return after === before ? json : JSON.stringify(after);
  }
}
