import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { WholeHistoryService } from '../../branches/whole/whole-history.service.js';
import type { Appended } from '../../history/append/append.service.js';
import type { HistoryInput } from '../../history/messages/messages.dto.js';
import { ToolsService } from '../../history/tools/tools.service.js';
import { Problem } from '../../http/problem.js';
import type { GatewayHeaders } from '../request/gateway-headers.js';
import type { ProviderRequest } from '../request/provider-request.js';
import { NewMessagesService } from './new-messages.service.js';
import { ThreadFinder } from './thread.finder.js';

/** Puts what a request says into its thread. */
@Injectable()
export class RequestStore {
  constructor(
    private readonly tools: ToolsService,
    private readonly histories: WholeHistoryService,
    private readonly newMessages: NewMessagesService,
    private readonly finder: ThreadFinder,
  ) {}

  async store(
    teamId: number,
    request: ProviderRequest,
    { threadId, userId, onlyNew }: GatewayHeaders,
  ): Promise<Appended> {
    const history = { ...request.history, tools: this.readableTools(request.history) };
    const isWhole = !onlyNew && !request.continues && request.messages.length > 0;
    if (threadId === undefined && isWhole) {
      const continued = await this.carryOn(teamId, userId ?? null, request, history);
      if (continued) return continued;
    }
    const target = { threadId: threadId ?? randomUUID(), create: { userId }, userId };
    if (isWhole) return this.histories.put(teamId, target, history);
    return this.newMessages.add(teamId, target, request, history);
  }

  private async carryOn(teamId: number, userId: string | null, request: ProviderRequest, history: HistoryInput) {
    const thread = await this.finder.take(teamId, userId, request, history);
    if (!thread) return undefined;
    try {
      return await this.histories.put(teamId, { threadId: thread.id }, { ...history, expectedLastSeq: thread.lastSeq });
    } catch (error) {
      // It has changed or gone since it was found.
      if (error instanceof Problem && (error.status === 409 || error.status === 404)) return undefined;
      throw error;
    }
  }

  /** Whether a tool's definition is good is for the provider to say. */
  private readableTools(history: HistoryInput): HistoryInput['tools'] {
    try {
      return this.tools.read(history) && history.tools;
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }
}
