import { Injectable } from '@nestjs/common';
import type { Db } from '../../database/database.js';
import type { ThreadKey } from './thread.entity.js';

/** A module that works with threads, which this module may not import. */
export interface ThreadHook {
  /** Whether something is still being written to the thread. Upkeep then leaves it alone. */
  isBusy(db: Db, thread: ThreadKey): Promise<boolean>;
  /** Erases what it holds about the owner of a thread that is about to be erased with them. */
  forgetOwner(db: Db, thread: ThreadKey): Promise<void>;
}

@Injectable()
export class ThreadHooks implements ThreadHook {
  private readonly hooks: ThreadHook[] = [];

  register(hook: ThreadHook): void {
    this.hooks.push(hook);
  }

  async isBusy(db: Db, thread: ThreadKey): Promise<boolean> {
    for (const hook of this.hooks) if (await hook.isBusy(db, thread)) return true;
    return false;
  }

  async forgetOwner(db: Db, thread: ThreadKey): Promise<void> {
    for (const hook of this.hooks) await hook.forgetOwner(db, thread);
  }
}
