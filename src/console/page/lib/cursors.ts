import { button, enable } from './dom.js';

/** Previous and Next, for a list that the API gives out by cursors. */
export class Cursors {
  readonly previous = button('Previous', () => this.turn(this.trail.slice(0, -1)));
  readonly next = button('Next', () => this.turn([...this.trail, this.nextCursor ?? '']));
  /** The cursors that led to this page. */
  private trail: string[] = [];
  private nextCursor: string | null = null;

  constructor(private readonly onTurn: () => void) {}

  get current(): string | undefined {
    return this.trail.at(-1);
  }

  get hasOtherPages(): boolean {
    return this.trail.length > 0 || this.nextCursor !== null;
  }

  /** A page has come, and this leads on from it. */
  arrive(nextCursor: string | null): void {
    this.nextCursor = nextCursor;
    enable(this.previous, this.trail.length > 0);
    enable(this.next, nextCursor !== null);
  }

  rewind(): void {
    this.trail = [];
    this.arrive(null);
  }

  private turn(trail: string[]): void {
    this.trail = trail;
    this.arrive(null);
    this.onTurn();
  }
}
