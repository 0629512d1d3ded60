import { Injectable } from '@nestjs/common';
import type { Role } from '../../formats/message.js';
import { Problem } from '../../http/problem.js';
import type { Thread } from '../threads/thread.entity.js';

type Lock = Pick<Thread, 'model' | 'modelLocked'>;

/** The lock guards against changing a thread's model by accident. It restricts neither appends nor replays. */
@Injectable()
export class ModelLockPolicy {
  /** What a message changes, if it is the first of an assistant. */
  lockBy(thread: Lock, role: Role, writer: string | null): Lock | undefined {
    return role === 'assistant' && !thread.modelLocked
      ? { modelLocked: true, model: thread.model ?? writer }
      : undefined;
  }

  checkChange(thread: Lock, model: string | null, force: boolean): void {
    if (!thread.modelLocked || force || model === thread.model) return;
    throw new Problem(
      409,
      'model_locked',
      'An assistant has written in this thread. Send force: true to change its model.',
    );
  }
}
