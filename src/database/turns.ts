import { isDatabaseAway } from './database.js';

/** Runs work with the same key one at a time. If the database is away, all that waits fails at once. */
export class Turns<Key> {
  private readonly last = new Map<Key, Promise<unknown>>();

  take<T>(key: Key, work: () => Promise<T>): Promise<T> {
    const behind = (error: unknown) => (isDatabaseAway(error) ? Promise.reject(error as Error) : work());
    const result = this.last.get(key)?.then(work, behind) ?? work();
    this.last.set(key, result);
    const leave = () => this.last.get(key) === result && this.last.delete(key);
    result.then(leave, leave);
    return result;
  }
}
