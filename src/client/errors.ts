import type { Schemas } from './routes.js';

type Problem = Schemas['ProblemView'];

/** The service refused. `problem` is its whole answer, with extras such as `nearestSafeSeq`. */
export class ThreadkeepError extends Error {
  override readonly name = 'ThreadkeepError';
  readonly status: number;
  readonly code: string;
  readonly problem: Problem;
  readonly headers: Headers;

  constructor({ status, statusText, headers }: Response, body: unknown) {
    // A proxy's error page, or a refusal in OpenAI's shape, is no problem document.
    const problem = isProblem(body)
      ? body
      : { status, code: 'http_error', title: statusText, detail: `The answer was ${status} ${statusText}.` };
    super(problem.detail, { cause: problem === body ? undefined : body });
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
    this.headers = headers;
  }
}

const isProblem = (body: unknown): body is Problem =>
  typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;

/** No whole answer came. A write may or may not have happened. */
export class ConnectionError extends Error {
  override readonly name = 'ConnectionError';
  /** The system's code, such as ECONNREFUSED; ETIMEDOUT after `timeoutMs`. */
  readonly code?: string;

  constructor(url: string, cause: Error) {
    // Node says only "fetch failed", and keeps the reason one level down.
    const { message, code } = (cause.cause ?? cause) as { message?: string; code?: string };
    super(`No answer from Threadkeep at ${url}: ${message || code}`, { cause });
    this.code = code;
  }
}

export const hasCode = <Code extends string>(error: unknown, code: Code): error is ThreadkeepError & { code: Code } =>
  error instanceof ThreadkeepError && error.code === code;
