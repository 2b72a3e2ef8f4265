import type { SymbolId } from '../../model/graph.ts';
import { topic, type TopicValues } from '../../model/topics.ts';
import type { ContractUse, Match, Place, Provision } from '../contract.ts';
import type { HttpFacts } from './facts.ts';

/** One registration of a route, under all its paths and names. */
export interface ServedRoute<Symbol = SymbolId> {
  /** The decorator or the call, with any handler that is written inside it. */
  at: Place & { endLine: number };
  /** For a handler with no name, the symbol that holds it. */
  handlers: Symbol[];
  middleware: Symbol[];
  /** The places that may run it. */
  requests: Place[];
  /** The places that only hold its path or its name. */
  links: Place[];
}

export interface BlindRequest extends Place {
  /** `unread`: its path is computed. `unmatched`: no known route has it. `follows`: it goes on after a redirect. */
  why: 'unread' | 'unmatched' | 'follows';
}

/** The routes that a file registers. It comes from the join, and from no reader. */
export const SERVED_ROUTES = topic<ServedRoute[]>('served-routes');
/** The requests in test code that may run a route to which they have no edge. It too comes from the join. */
export const BLIND_REQUESTS = topic<BlindRequest[]>('blind-requests');

type Link = Match & { use: ContractUse };

const placeOf = ({ path, symbol, line }: Place): Place => ({ path, symbol, line });

function routesOf(provisions: readonly Provision[], links: readonly Link[]): ServedRoute[] {
  const pairs = links.flatMap(({ use, found }) => found.map((provision) => ({ provision, use })));
  const uses = Map.groupBy(pairs, ({ provision }) => provision);
  const usesOf = (all: Provision[], relation: string) =>
    [...new Set(all.flatMap((provision) => uses.get(provision)?.map(({ use }) => use) ?? []))]
      .filter((use) => use.relation === relation)
      .map(placeOf);
  const served = provisions.filter(({ standIn }) => !standIn);
  return [...Map.groupBy(served, ({ path, line, handlers }) => `${path} ${line} ${handlers?.join()}`).values()].flatMap(
    (all) =>
      all.slice(0, 1).map(({ path, symbol, line, endLine = line, handlers = [] }) => ({
        at: { path, symbol, line, endLine },
        handlers: [...new Set(handlers)],
        middleware: [...new Set(all.flatMap(({ middleware = [] }) => middleware))],
        requests: usesOf(all, 'requests'),
        links: usesOf(all, 'names'),
      })),
  );
}

function blindRequestsOf(files: ReadonlyMap<string, HttpFacts>, links: readonly Link[]): BlindRequest[] {
  const unmatched = links.flatMap(({ use, found }): BlindRequest[] =>
    found.length === 0 && use.relation === 'requests' && !use.loose && use.key.startsWith('http:')
      ? [{ ...placeOf(use), why: 'unmatched' }]
      : [],
  );
  const others = [...files].flatMap(([path, { unread = [], paths = [] }]): BlindRequest[] => [
    ...unread.map((spot) => ({ ...spot, path, why: 'unread' as const })),
    ...paths.flatMap(({ symbol, line, follows }) => (follows ? { path, symbol, line, why: 'follows' as const } : [])),
  ]);
  return [...unmatched, ...others];
}

export function routeTopics(
  files: ReadonlyMap<string, HttpFacts>,
  provisions: readonly Provision[],
  links: readonly Link[],
  isTest: (path: string) => boolean,
): Map<string, TopicValues> {
  const topics = new Map<string, TopicValues>();
  for (const [path, routes] of Map.groupBy(routesOf(provisions, links), ({ at }) => at.path)) {
    topics.set(path, { [SERVED_ROUTES.name]: routes });
  }
  for (const [path, requests] of Map.groupBy(blindRequestsOf(files, links), (request) => request.path)) {
    if (isTest(path)) topics.set(path, { ...topics.get(path), [BLIND_REQUESTS.name]: requests });
  }
  return topics;
}
