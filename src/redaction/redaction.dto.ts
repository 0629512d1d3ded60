import { Example, Shows } from '../http/describe.js';
import { Line } from '../http/fields.js';

@Example({ text: 'parcel' })
export class RedactionInput {
  @Line('The exact text, in its own letter case. It is stored nowhere.', 10_000, { required: true }) text!: string;
}

export class RedactionView {
  @Shows('integer', 'How many messages held it, on any line.') messages!: number;
  @Shows('integer', 'How many other places did, such as a title, a summary or a stream.') others!: number;
}
