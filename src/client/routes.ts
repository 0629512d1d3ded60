// What each route takes and gives, read from the generated types.
import type { Client, ClientPathsWithMethod, FetchOptions, MethodResponse } from 'openapi-fetch';
import type { components, paths } from './generated.js';

export type Schemas = components['schemas'];

export type Method = 'get' | 'post' | 'put' | 'patch' | 'delete';

export type Path<M extends Method> = ClientPathsWithMethod<Client<paths>, M>;

export type Init<M extends Method, P extends Path<M>> = Pick<
  FetchOptions<paths[P][M]>,
  'params' | 'body' | 'headers' | 'signal'
> & { timeoutMs?: number };

/** The argument may be left out if the route needs nothing. */
export type InitArgument<M extends Method, P extends Path<M>> =
  object extends FetchOptions<paths[P][M]> ? [init?: Init<M, P>] : [init: Init<M, P>];

export type Answer<M extends Method, P extends Path<M>> = [MethodResponse<Client<paths>, M, P>] extends [never]
  ? undefined
  : MethodResponse<Client<paths>, M, P>;

export type Call<M extends Method> = <P extends Path<M>>(path: P, ...init: InitArgument<M, P>) => Promise<Answer<M, P>>;

export interface Page<Item> {
  data: Item[];
  nextCursor: string | null;
}

export type ListPath = { [P in Path<'get'>]: Answer<'get', P> extends Page<unknown> ? P : never }[Path<'get'>];

export type ItemOf<P extends ListPath> = Answer<'get', P> extends Page<infer Item> ? Item : never;
