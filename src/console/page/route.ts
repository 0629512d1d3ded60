// What is on screen, as kept in the URL's hash: #thread=ID&seq=4&format=anthropic, or #view=running.
import { queryString } from './api.js';

export type Route = Partial<Record<'view' | 'thread' | 'seq' | 'format' | 'model' | 'maxTokens', string>>;

export const currentRoute = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const hrefOf = (route: Route): string => `#${queryString(route)}`;

export const messageHref = (thread: string, seq: number): string => hrefOf({ thread, seq: String(seq) });

/** Changes the URL without a new step in the browser's history. */
export function amendRoute(changes: Route): void {
  history.replaceState(null, '', hrefOf({ ...currentRoute(), ...changes }));
}
