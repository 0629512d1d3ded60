import { Example } from '../../http/describe.js';
import { Verbatim, Whole } from '../../http/fields.js';
import { RawJson } from '../../json/exact.js';

const Offset = (fallback: string) =>
  Whole(
    `How many events come before these. Those already stored are skipped, so a retry is safe. By default ${fallback}.`,
    0,
  );

@Example({
  offset: 0,
  events: [
    { choices: [{ index: 0, delta: { role: 'assistant', content: 'It is in Leeds.' } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: 'stop' }] },
  ],
})
export class EventsInput {
  @Offset('they go at the end') offset?: number;
  @Verbatim("The SDK's stream events.", 'list', { required: true }) events!: RawJson;
}

export class PipeQuery {
  @Offset('a piped stream goes at the end') offset?: number;
}

export class FollowQuery {
  @Whole('Begin after this event. The `Last-Event-ID` header overrides it.', 0) after?: number;
}
