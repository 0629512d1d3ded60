// The providers' routes that carry a conversation, and where their bodies have its parts.
import { unescape } from 'node:querystring';
import type { FormatName } from '../../formats/message.js';

export interface Endpoint {
  format: FormatName;
  /** For the decoded path. Its group is the model, which counts if the body names none. */
  path: RegExp;
  /** Fields by which the provider adds earlier turns itself, so that the body holds only what is new. */
  continuing?: string[];
  /** Fields by which the provider puts stored content in front of a history that is otherwise whole. */
  prefixed?: string[];
  /** The object that holds `tools`, if that is not the body. */
  toolsIn?: string;
}

const ENDPOINTS: Endpoint[] = [
  { format: 'openai-chat', path: /(?:\/deployments\/([^/]+))?\/chat\/completions\/?$/ },
  {
    format: 'openai-responses',
    path: /\/responses\/?$/,
    continuing: ['previous_response_id', 'conversation'],
    prefixed: ['prompt'],
  },
  // OpenAI's Assistants API has a route that ends alike.
  { format: 'anthropic', path: /(?<!\/threads\/[^/]+)\/messages\/?$/ },
  { format: 'gemini', path: /\/([^/]+):(?:streamG|g)enerateContent$/, prefixed: ['cachedContent', 'cached_content'] },
  {
    format: 'bedrock',
    path: /\/model\/(.+)\/converse(?:-stream)?$/,
    prefixed: ['promptVariables'],
    toolsIn: 'toolConfig',
  },
];

export function endpointOf(pathAndQuery: string): (Endpoint & { model?: string }) | undefined {
  const [path = ''] = pathAndQuery.split('?');
  const decoded = unescape(path);
  const endpoint = ENDPOINTS.find((one) => one.path.test(decoded));
  return endpoint && { ...endpoint, model: endpoint.path.exec(decoded)?.[1] };
}
