import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import type { IncomingHttpHeaders } from 'node:http';
import { unescape } from 'node:querystring';
import type { Readable } from 'node:stream';
import { Agent, errors, type Dispatcher } from 'undici';
import { Settings } from '../../config/settings.js';
import { upstreamsIn } from '../../config/upstreams.js';
import { invalid, Problem } from '../../http/problem.js';
import { isOurs } from '../request/gateway-headers.js';

/** A request as it goes to a provider. Only `origin`, which is the operator's, decides the host. */
export interface Outgoing {
  upstream: string;
  origin: string;
  /** With its query. */
  path: string;
  method: string;
  headers: IncomingHttpHeaders;
  body?: Buffer | Readable;
}

export type Answer = Dispatcher.ResponseData;

const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|http2-settings|host|expect)$/;
const ADDRESS = /^(?:https?:\/\/[^/]*)?\/[^/]+\/([^/?]*)(.*)$/is;

/** The headers that are meant for the other end. */
export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  const named = String(headers.connection)
    .toLowerCase()
    .split(/\s*,\s*/);
  const passes = (name: string) => !HOP_BY_HOP.test(name) && !isOurs(name) && !named.includes(name);
  return Object.fromEntries(Object.entries(headers).filter(([name]) => passes(name)));
}

/** The providers that the operator has named. Nothing else in the service opens a connection to one. */
@Injectable()
export class Upstreams implements OnApplicationShutdown {
  private readonly urls: ReadonlyMap<string, URL>;
  private readonly agent: Agent;

  constructor(private readonly settings: Settings) {
    const timeout = settings.GATEWAY_TIMEOUT_SECONDS * 1000;
    this.urls = upstreamsIn(settings.UPSTREAMS) ?? new Map();
    this.agent = new Agent({ headersTimeout: timeout, bodyTimeout: timeout });
  }

  onApplicationShutdown(): Promise<void> {
    return this.agent.destroy();
  }

  /** Where a request to `/gateway/NAME/…` goes, and with what. */
  address({ url, method, headers, body }: FastifyRequest): Outgoing {
    const [, name = '', rest = ''] = ADDRESS.exec(url) ?? [];
    const upstream = name.toLowerCase();
    const base = this.urls.get(upstream);
    if (!base) throw this.unknown();
    if (/(^|[/\\])\.\.([/\\;?]|$)/.test(unescape(rest.replace(/\?.*/s, ''))))
      throw invalid('The path may not hold "..".');
    if (headers.authorization?.startsWith('AWS4-') || /[?&]x-amz-signature=/i.test(rest)) {
      const detail = 'A request signed for AWS cannot be relayed, since its signature covers the host and the body.';
      throw new Problem(400, 'signed_request', `${detail} Use a Bedrock API key.`);
    }
    const path = base.pathname.replace(/\/+$/, '') + rest;
    const outgoing = {
      upstream,
      origin: base.origin,
      method,
      headers: endToEnd(headers),
      body: body as Outgoing['body'],
    };
    return { ...outgoing, path: path.startsWith('/') ? path : `/${path}` };
  }

  /** Resolves once the provider's headers have come. */
  async send({ origin, path, method, headers, body }: Outgoing, signal: AbortSignal): Promise<Answer> {
    // The length is that of the body which is sent, and only a stream cannot tell its own.
    const sized = body && !Buffer.isBuffer(body) ? headers : { ...headers, 'content-length': undefined };
    const answer = await this.agent.request({ origin, path, method, headers: sized, body, signal }).catch((error) => {
      throw this.failureOf(error);
    });
    const { statusCode } = answer;
    if (statusCode < 300 || statusCode > 399 || statusCode === 304) return answer;
    answer.body.on('error', () => undefined).destroy();
    const detail = `The provider answered with a redirect (${statusCode}), which is never followed. Check UPSTREAMS.`;
    throw new Problem(502, 'upstream_redirect', detail);
  }

  /** It names only the error's code, since a message could quote a header or the query. */
  failureOf(error: unknown): Problem {
    if (error instanceof errors.HeadersTimeoutError || error instanceof errors.BodyTimeoutError) {
      const detail = `The provider sent nothing for ${this.settings.GATEWAY_TIMEOUT_SECONDS} seconds (GATEWAY_TIMEOUT_SECONDS).`;
      return new Problem(504, 'upstream_timeout', detail);
    }
    const { code = 'no code' } = error as NodeJS.ErrnoException;
    return new Problem(502, 'upstream_unavailable', `The connection to the provider failed (${code}).`);
  }

  private unknown(): Problem {
    const names = [...this.urls.keys()].join(', ');
    const detail = names
      ? `There is no such upstream. Known: ${names}.`
      : 'The gateway is off, since UPSTREAMS is not set.';
    return new Problem(404, 'upstream_not_found', detail);
  }
}
