import type { Metadata } from '../answers.js';
import { facts, fold, h, type Child } from '../lib/dom.js';
import { metadataView } from '../lib/metadata.js';
import { notesPager, type Note } from '../lib/notes.js';
import { count, label, number } from '../lib/words.js';

/** What the gateway leaves in a reply's metadata. */
interface GatewayCall {
  upstream: string;
  repairCount: number;
  /** The first of them. */
  repairs: Note[];
}

/** Any app may write anything under the same name. */
function isGatewayCall(value: unknown): value is GatewayCall {
  const { upstream, repairCount, repairs } = (value ?? {}) as Partial<GatewayCall>;
  const isNote = (note: Note | null) => typeof note?.code === 'string' && typeof note.detail === 'string';
  return (
    typeof upstream === 'string' && typeof repairCount === 'number' && Array.isArray(repairs) && repairs.every(isNote)
  );
}

/** A reply's metadata, with the repairs that its request really got if it came through the gateway. */
export function replyMetadataView(metadata: Metadata | null): Child[] {
  const { gateway, ...others } = metadata ?? {};
  return isGatewayCall(gateway) ? [...metadataView(others), callView(gateway)] : metadataView(metadata);
}

function callView({ upstream, repairCount, repairs }: GatewayCall): HTMLElement {
  const via = h('span', {}, 'Gateway call to ', label(upstream));
  if (!repairCount) return facts(via, 'no repairs');
  const shown = repairs.length < repairCount && `the first ${number(repairs.length)} were kept`;
  return fold('', [via, facts(count(repairCount, 'repair'), shown)], () =>
    notesPager('Repairs by the gateway').show(repairs),
  );
}
