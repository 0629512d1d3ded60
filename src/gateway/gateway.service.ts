import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Settings } from '../config/settings.js';
import { FORMATS } from '../formats/registry.js';
import { invalid, Problem } from '../http/problem.js';
import type { TeamRequest } from '../http/team-request.js';
import type { RepairView } from '../replay/replay.dto.js';
import { keyMissing } from './refusals.js';
import { AnswerReader, readableCodings } from './relay/answer-reader.js';
import { Recorder } from './relay/recorder.js';
import { Relay } from './relay/relay.js';
import { Upstreams, type Outgoing } from './relay/upstreams.js';
import { BodyReader } from './request/body.reader.js';
import { endpointOf } from './request/endpoints.js';
import { readGatewayHeaders } from './request/gateway-headers.js';
import { ProviderRequest } from './request/provider-request.js';
import { RequestMender } from './request/request.mender.js';
import { RequestStore } from './threads/request-store.js';
import { ThreadFinder } from './threads/thread.finder.js';

const REPAIRS_KEPT = 20;

/** A call: store the request, mend it, and relay the answer while it is recorded. */
@Injectable()
export class GatewayService {
  constructor(
    private readonly upstreams: Upstreams,
    private readonly bodies: BodyReader,
    private readonly requests: RequestStore,
    private readonly mender: RequestMender,
    private readonly recorder: Recorder,
    private readonly finder: ThreadFinder,
    private readonly settings: Settings,
  ) {}

  async handle(teamId: number, incoming: TeamRequest, reply: FastifyReply): Promise<void> {
    // The guard takes a team's key in Authorization too, and that header goes to the provider.
    if (!incoming.headers['threadkeep-key']) throw keyMissing();
    const outgoing = this.upstreams.address(incoming);
    const endpoint = incoming.method === 'POST' ? endpointOf(outgoing.path) : undefined;
    const relay = new Relay(this.upstreams, reply);
    if (!endpoint) {
      incoming.leaveQueue?.();
      return relay.run(outgoing);
    }

    const asked = readGatewayHeaders(incoming.headers);
    const key = asked.threadId && !asked.onlyNew ? `${teamId} ${endpoint.format} ${asked.threadId}` : undefined;
    const request = new ProviderRequest(
      this.bodies.read(bytesOf(outgoing), FORMATS[endpoint.format].listField, key),
      endpoint,
    );
    const { format, history } = request;
    if ((asked.replay.format ?? format) !== format)
      throw invalid(`Threadkeep-Replay: the path makes the format ${format}.`);
    const stored = await this.requests.store(teamId, request, asked);
    const { thread } = stored;
    incoming.threadId = thread.id;
    reply.header('threadkeep-thread', incoming.headers['threadkeep-thread'] ?? thread.id);

    const { body, repairs } = await this.mender.mend(request, asked, stored);
    const metadata = metadataOf(outgoing, repairs);
    const object = await this.recorder.open(thread, { format, model: history.model ?? null, metadata });
    reply.headers({ 'threadkeep-stream': object.streamId, 'threadkeep-repairs': repairs.length });
    incoming.leaveQueue?.();

    const handBack = asked.threadId === undefined ? () => this.finder.handBack(thread) : undefined;
    const accepted = outgoing.headers['accept-encoding'];
    const headers = { ...outgoing.headers, 'accept-encoding': accepted && readableCodings(accepted) };
    return relay.run(
      { ...outgoing, headers, body },
      {
        recording: this.recorder.record(object, () => relay.cancel(), handBack),
        readerFor: (answer) => new AnswerReader(FORMATS[format], answer.headers, this.settings.MAX_STREAM_BYTES),
      },
    );
  }
}

function bytesOf({ body = Buffer.alloc(0), headers }: Outgoing): Buffer {
  if (Buffer.isBuffer(body) && (headers['content-encoding'] ?? 'identity') === 'identity') return body;
  throw new Problem(415, 'unsupported_media_type', 'A call to a model must be application/json, and not compressed.');
}

const metadataOf = ({ upstream }: Outgoing, repairs: RepairView[]) =>
  JSON.stringify({ gateway: { upstream, repairCount: repairs.length, repairs: repairs.slice(0, REPAIRS_KEPT) } });
