import { isResult, isText, textPart, type ContentPart, type Message, type ResultPart } from '../../formats/message.js';
import { made, reviseParts, withParts, type Context, type History } from './step.js';

/** Media that the target's results cannot hold follows the step's results in a user message. */
export function moveResultMedia(history: History, { rules, report }: Context): History {
  const output: Message[] = [];
  let moved: Message[] = [];

  const stays = (part: ContentPart, result: ResultPart) =>
    isText(part) ||
    (!(result.error && rules.errorsAreText) && (part.kind !== 'media' || rules.resultMedia.includes(part.type)));

  const lighten = (result: ResultPart, message: Message): ResultPart => {
    if (result.content.every((part) => stays(part, result))) return result;
    const kept = result.content.filter((part) => stays(part, result));
    const media = result.content.filter((part) => part.kind === 'media' && !stays(part, result));
    if (kept.length + media.length < result.content.length)
      report('block_dropped', message, 'An error holds only text.');
    if (media.length) {
      report('media_moved', message, 'The target takes no such media in this result, so it follows in a user message.');
      moved.push({
        ...made('user', [textPart('From the tool result above:'), ...media], message.seq),
        kind: 'attachment',
      });
    }
    return { ...result, content: kept.length ? kept : [textPart('See the attachment below.')] };
  };

  const flush = () => {
    for (const attachment of moved) output.push(attachment);
    moved = [];
  };

  for (const message of history) {
    if (!message.parts.some(isResult)) {
      flush();
      output.push(message);
      continue;
    }
    const light = reviseParts(message, (part) => (isResult(part) ? lighten(part, message) : part));
    if (!moved.length || light.role === 'tool') output.push(light);
    else {
      output.push(withParts(light, light.parts.filter(isResult), 'tool'));
      moved.push(
        withParts(
          light,
          light.parts.filter((part) => !isResult(part)),
        ),
      );
    }
  }
  flush();
  return output;
}
