import { aiSdk } from './ai-sdk/index.js';
import { aiSdkUi } from './ai-sdk-ui/index.js';
import { anthropic } from './anthropic/index.js';
import { bedrock } from './bedrock/index.js';
import { gemini } from './gemini/index.js';
import { langchain } from './langchain/index.js';
import type { FormatName } from './message.js';
import { openaiChat } from './openai-chat/index.js';
import { openaiResponses } from './openai-responses/index.js';
import type { WireFormat } from './wire-format.js';

export const FORMATS: Record<FormatName, WireFormat> = {
  'openai-chat': openaiChat,
  'openai-responses': openaiResponses,
  anthropic,
  gemini,
  bedrock,
  'ai-sdk': aiSdk,
  'ai-sdk-ui': aiSdkUi,
  langchain,
};

export const DEFAULT_FORMAT: FormatName = 'openai-chat';
