import { derived } from '../../model/derived.ts';
import type { Graph, NodeId, SymbolId } from '../../model/graph.ts';
import type { Place, Provision } from '../contract.ts';
import { contractsOf } from '../join.ts';
import { HTTP } from './facts.ts';
import { http } from './kind.ts';

/** One registration of a route, under all its paths and names. */
export interface ServedRoute {
  /** The decorator or the call, with any handler that is written inside it. */
  at: Place & { endLine: number };
  keys: string[];
  /** For a handler with no name, the symbol that holds it. */
  handlers: NodeId[];
  middleware: NodeId[];
  /** The places that may run it. */
  requests: Place[];
  /** The places that only hold its path or its name. */
  links: Place[];
}

export const routesOf = derived((graph: Graph): ServedRoute[] => {
  const { kinds, links } = contractsOf(graph);
  const pairs = links.flatMap(({ use, found }) => found.map((provision) => ({ provision, use })));
  const uses = Map.groupBy(pairs, ({ provision }) => provision);
  const usesOf = (all: Provision[], relation: string) =>
    [...new Set(all.flatMap((provision) => uses.get(provision)?.map(({ use }) => use) ?? []))].filter(
      (use) => use.relation === relation,
    );
  const served = kinds.get(http)?.provisions.filter(({ standIn }) => !standIn) ?? [];
  const nodesOf = (ids: SymbolId[]) => [...new Set(ids)].flatMap((id) => graph.node(id) ?? []);
  return [...Map.groupBy(served, ({ path, line, handlers }) => `${path} ${line} ${handlers?.join()}`).values()].flatMap(
    (all) =>
      all.slice(0, 1).map(({ path, symbol, line, endLine = line, handlers = [] }) => ({
        at: { path, symbol, line, endLine },
        keys: [...new Set(all.map(({ key }) => key))],
        handlers: nodesOf(handlers),
        middleware: nodesOf(all.flatMap(({ middleware = [] }) => middleware)),
        requests: usesOf(all, 'requests'),
        links: usesOf(all, 'names'),
      })),
  );
});

export interface BlindRequest extends Place {
  /** `unread`: its path is computed. `unmatched`: no known route has it. `follows`: it goes on after a redirect. */
  why: 'unread' | 'unmatched' | 'follows';
}

/** The requests in test code that may run a route to which they have no edge. */
export const blindRequestsOf = derived((graph: Graph): BlindRequest[] => {
  const unmatched = contractsOf(graph).links.flatMap(({ use, found }): BlindRequest[] =>
    found.length === 0 && use.relation === 'requests' && !use.loose && use.key.startsWith('http:')
      ? [{ ...use, why: 'unmatched' }]
      : [],
  );
  const others = [...graph.filesWith(HTTP)].flatMap(([path, { unread = [], paths = [] }]): BlindRequest[] => [
    ...unread.map((spot) => ({ ...spot, path, why: 'unread' as const })),
    ...paths.flatMap(({ symbol, line, follows }) => (follows ? { path, symbol, line, why: 'follows' as const } : [])),
  ]);
  return [...unmatched, ...others].filter(({ path }) => graph.file(path)?.test);
});
