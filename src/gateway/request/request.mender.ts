import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.js';
import type { Appended } from '../../history/append/append.service.js';
import { MediaOutput } from '../../media/media.output.js';
import type { RepairView, ReplayOptions, ReplayView } from '../../replay/replay.dto.js';
import { ReplayService } from '../../replay/replay.service.js';
import type { GatewayHeaders } from './gateway-headers.js';
import type { ProviderRequest } from './provider-request.js';
import { SentLogs } from './sent-logs.js';

export interface Mended {
  body: Buffer;
  repairs: RepairView[];
}

const CHANGES_OF_TOOLS = ['tool_dropped', 'tool_changed', 'fields_dropped', 'name_rewritten'];

/** Repairs are kept as metadata, which a user's token can read. So they must not quote a tool's definition. */
const withoutDefinitions = (repair: RepairView): RepairView =>
  repair.seq === null && CHANGES_OF_TOOLS.includes(repair.code)
    ? { ...repair, detail: "It concerns a tool's definition. A replay of the thread says which." }
    : repair;

/** Makes the body that the provider gets. */
@Injectable()
export class RequestMender {
  constructor(
    private readonly database: Database,
    private readonly replays: ReplayService,
    private readonly sentLogs: SentLogs,
    private readonly media: MediaOutput,
  ) {}

  async mend(request: ProviderRequest, { onlyNew, replay }: GatewayHeaders, stored: Appended): Promise<Mended> {
    const asItCame = { body: request.bytes, repairs: [] };
    if (request.continues || (request.leansOnProvider && !onlyNew)) return asItCame;
    const { teamId } = stored.thread;
    const model = replay.model ?? request.history.model;
    const options = { ...replay, format: request.format, model, supersede: replay.supersede ?? 'none' };
    if (onlyNew) {
      const { request: replayed, repairs } = await this.replays.replayAppended(stored, options);
      const body = request.with(await this.media.restore(this.database.pool, teamId, replayed.text));
      return { body, repairs: repairs.map(withoutDefinitions) };
    }
    const { request: replayed, repairs } = await this.replaySent(stored, request, options);
    // Placing cache markers is no repair.
    if (!repairs.length && (replay.cacheMarkers ?? 'stored') === 'stored') return asItCame;
    // These count places in the body, which are not the thread's numbers.
    return { body: request.with(replayed.text), repairs: repairs.map((repair) => ({ ...repair, seq: null })) };
  }

  /** The app's tools go as it wrote them, so the replay gets none. */
  private async replaySent({ thread }: Appended, request: ProviderRequest, replay: ReplayOptions): Promise<ReplayView> {
    const history = { ...request.history, tools: undefined };
    const log = await this.sentLogs.read(thread.pk, request);
    return log ? this.replays.run(log, replay) : this.replays.replayPosted(thread.teamId, { ...history, replay });
  }
}
