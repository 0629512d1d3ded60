import { FORMAT_NAMES, type FormatName } from '../../formats/message.js';
import { ThreadView } from '../../history/threads/threads.dto.js';
import { OR_NULL, Shows } from '../../http/describe.js';
import { RawJson } from '../../json/exact.js';

export class OverviewView extends ThreadView {
  @Shows('integer', "It rises with every change, also to a branch or a message's metadata.") version!: number;
  @Shows('integer', 'How many threads have it as their parent.') childCount!: number;
  @Shows('integer', 'How many lines are set aside in it.') branchCount!: number;
  @Shows('integer', 'How many of its chat objects that are still kept have failed.') failedCount!: number;
  @Shows('integer', 'How many tools it has definitions for.') toolCount!: number;
  @Shows('string', 'It changes when those definitions do.', OR_NULL) toolsHash!: string | null;
}

export class ToolsView {
  @Shows(FORMAT_NAMES, 'The format of `tools`.', OR_NULL) format!: FormatName | null;
  @Shows('json', 'The latest definitions, as they were sent; `[]` if there are none.') tools!: RawJson;
}
