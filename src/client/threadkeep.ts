import { follow, type Followed, type FollowOptions } from './follow.js';
import type {
  AppendInput,
  DefaultFormat,
  Format,
  InFormat,
  PostedHistory,
  Replay,
  ReplayOptions,
  TurnInput,
} from './formats.js';
import { Reply } from './reply.js';
import type { Call, InitArgument, ItemOf, ListPath, Method, Page, Path, Schemas } from './routes.js';
import { forSdk } from './to-sdk.js';
import { Transport, type AnyInit, type ClientOptions } from './transport.js';

export interface CallOptions {
  signal?: AbortSignal;
  /** In place of the client's. */
  timeoutMs?: number;
  /** By default each call makes its own. Give one to stay safe across a restart of your process too. */
  idempotencyKey?: string;
}

export class Threadkeep {
  readonly url: string;
  readonly #transport: Transport;

  constructor(options: ClientOptions) {
    this.#transport = new Transport(options);
    this.url = this.#transport.url;
  }

  // Any route, by its path in the OpenAPI document. Each gives the answer's body, or throws.
  readonly get = this.#route('get');
  readonly post = this.#route('post');
  readonly put = this.#route('put');
  readonly patch = this.#route('patch');
  readonly delete = this.#route('delete');

  /** Every item of a list. A page is fetched when the loop reaches it; `limit` is its size. */
  async *list<P extends ListPath>(path: P, ...[given]: InitArgument<'get', P>): AsyncGenerator<ItemOf<P>, void> {
    const init = (given ?? {}) as AnyInit;
    let query = init.params?.query;
    for (;;) {
      const page = await this.#transport.send<Page<ItemOf<P>>>('get', path, {
        ...init,
        params: { ...init.params, query },
      });
      yield* page.data;
      if (page.nextCursor === null) return;
      query = { ...query, cursor: page.nextCursor };
    }
  }

  /** Ensures the thread, appends, and replays. */
  turn<F extends Format = DefaultFormat, Target extends Format = F>(
    input: TurnInput<F, Target>,
    options?: CallOptions,
  ): Promise<Replay<Target, Schemas['TurnView']>> {
    return this.#replay('/v1/turns', initOf(input, options));
  }

  append<F extends Format = DefaultFormat>(
    threadId: string,
    input: AppendInput<F>,
    options?: CallOptions,
  ): Promise<Schemas['AppendView']> {
    return this.#transport.send('post', '/v1/threads/{id}/messages', initOf(input, options, { id: threadId }));
  }

  /** Makes the thread's current line equal to a whole history. Only what is new is stored. */
  putMessages<F extends Format = DefaultFormat>(
    threadId: string,
    input: AppendInput<F>,
    options?: CallOptions,
  ): Promise<Schemas['WholeHistoryView']> {
    return this.#transport.send('put', '/v1/threads/{id}/messages', initOf(input, options, { id: threadId }));
  }

  replay<F extends Format = DefaultFormat>(
    threadId: string,
    input: ReplayOptions<F> = {},
    options?: CallOptions,
  ): Promise<Replay<F>> {
    return this.#replay('/v1/threads/{id}/replay', initOf(input, options, { id: threadId }));
  }

  /** Repairs or converts a history, storing nothing. */
  convert<F extends Format = DefaultFormat, Target extends Format = F>(
    input: PostedHistory<F, Target>,
    options?: CallOptions,
  ): Promise<Replay<Target>> {
    return this.#replay('/v1/replay', initOf(input, options));
  }

  /** A safe cut, and the history up to it for your summariser. */
  planCompaction<F extends Format = DefaultFormat>(
    threadId: string,
    input: InFormat<Schemas['CompactionPlanInput'], F>,
    options?: CallOptions,
  ): Promise<Replay<F, Schemas['CompactionPlanView']>> {
    return this.#replay('/v1/threads/{id}/compactions/plan', initOf(input, options, { id: threadId }));
  }

  /** Registers a chat object. Give the reply its stream with `record`. */
  startReply(sessionId: string, input: Schemas['ChatObjectInput'] = {}): Promise<Reply> {
    return Reply.start(this.#transport, sessionId, input);
  }

  /** A reply's stored events, then its live ones, then its end. It reconnects without losing or repeating one. */
  follow<Event = unknown>(streamId: string, options: FollowOptions = {}): AsyncGenerator<Followed<Event>, void> {
    return follow(this.#transport, streamId, options);
  }

  #route<M extends Method>(method: M): Call<M> {
    return (path, ...[init]) => this.#transport.send(method, path, init as AnyInit);
  }

  async #replay<Typed>(path: Path<'post'>, init: AnyInit): Promise<Typed> {
    const replay = await this.#transport.send<Schemas['ReplayView']>('post', path, init);
    return { ...replay, request: forSdk(replay.format, replay.request) } as Typed;
  }
}

const initOf = (body: object, { signal, timeoutMs, idempotencyKey }: CallOptions = {}, path = {}): AnyInit => ({
  body,
  signal,
  timeoutMs,
  headers: { 'Idempotency-Key': idempotencyKey },
  params: { path },
});
