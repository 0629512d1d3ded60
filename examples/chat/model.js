// A mock in place of a provider's model, such as `openai('gpt-5')`. It numbers its answers, so that they differ.
import { simulateReadableStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

const STORY = 'The parcel left Leeds at dawn, waited out the rain in York, and reached the right door just after tea.';
let answers = 0;

export const model = new MockLanguageModelV4({
  async doStream({ prompt }) {
    const [{ text }] = prompt.at(-1).content;
    const words = `Answer ${++answers}, to “${text}”: ${STORY}`.split(/(?= )/);
    const chunks = [
      { type: 'text-start', id: 't' },
      ...words.map((delta) => ({ type: 'text-delta', id: 't', delta })),
      { type: 'text-end', id: 't' },
      { type: 'finish', finishReason: { unified: 'stop' }, usage: { inputTokens: {}, outputTokens: {} } },
    ];
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 100 }) };
  },
});
