// Our own refusals, as the caller's SDK reads them.
import type { FastifyRequest } from 'fastify';
import type { FormatName } from '../formats/message.js';
import { Problem } from '../http/problem.js';
import { openAiRefusal, type RefusalShape } from '../http/refusal-shapes.js';
import { endpointOf } from './request/endpoints.js';

/** For each status: Anthropic's, Google's and Bedrock's name. */
const NAMES: Record<number, [string, string, string]> = {
  400: ['invalid_request_error', 'INVALID_ARGUMENT', 'ValidationException'],
  401: ['authentication_error', 'UNAUTHENTICATED', 'AccessDeniedException'],
  403: ['permission_error', 'PERMISSION_DENIED', 'AccessDeniedException'],
  404: ['not_found_error', 'NOT_FOUND', 'ResourceNotFoundException'],
  409: ['invalid_request_error', 'FAILED_PRECONDITION', 'ConflictException'],
  413: ['request_too_large', 'INVALID_ARGUMENT', 'ValidationException'],
  429: ['rate_limit_error', 'RESOURCE_EXHAUSTED', 'ThrottlingException'],
  500: ['api_error', 'INTERNAL', 'InternalServerException'],
  502: ['api_error', 'UNAVAILABLE', 'ServiceUnavailableException'],
  503: ['api_error', 'UNAVAILABLE', 'ServiceUnavailableException'],
  504: ['timeout_error', 'DEADLINE_EXCEEDED', 'ModelTimeoutException'],
};

export const keyMissing = (): Problem =>
  new Problem(
    401,
    'unauthorized',
    "Send your team's key in the header Threadkeep-Key. Authorization is the provider's.",
  );

export const gatewayRefusal: RefusalShape = (given, reply) => {
  const { request } = reply;
  const cause = given.status === 401 && !request.headers['threadkeep-key'] ? keyMissing() : given;
  // The app's own error handling will take it for the provider's, so it says whose it is.
  const problem = cause.with({}, `Threadkeep: ${cause.message}`);
  const { status, code, message } = problem;
  const [anthropic, google, aws] = NAMES[status] ?? NAMES[400] ?? [];
  reply.header('threadkeep-error', code);
  // OpenAI's and Anthropic's SDKs would try a 409 again.
  if (status === 409) reply.header('x-should-retry', 'false');
  switch (sdkOf(request)) {
    case 'anthropic':
      return { type: 'error', error: { type: anthropic, message } };
    case 'gemini':
      return { error: { code: status, message, status: google } };
    case 'bedrock':
      reply.header('x-amzn-errortype', aws);
      return { message };
    default:
      return openAiRefusal(problem);
  }
};

function sdkOf({ url, headers }: FastifyRequest): FormatName | undefined {
  const format = endpointOf(url)?.format;
  if (format) return format;
  if (headers['anthropic-version']) return 'anthropic';
  if (headers['x-goog-api-key'] ?? headers['x-goog-api-client']) return 'gemini';
  return (headers['amz-sdk-request'] ?? headers['x-amz-date']) ? 'bedrock' : undefined;
}
