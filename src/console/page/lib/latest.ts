/** Gives each task a signal that aborts when the next task begins, so a slow answer never replaces a newer one. */
export class Latest {
  private current?: AbortController;

  constructor(private readonly parent = new AbortController().signal) {}

  next(): AbortSignal {
    this.current?.abort();
    this.current = new AbortController();
    return AbortSignal.any([this.parent, this.current.signal]);
  }
}
