// A test that requests a path runs that route's handler, and not all that the application has registered.
import type { Place } from '../../../contracts/contract.ts';
import { BLIND_REQUESTS, SERVED_ROUTES, type ServedRoute as StoredRoute } from '../../../contracts/http/routes.ts';
import { indexed, remembered } from '../../../model/derive/tables.ts';
import type { Graph, NodeId, SymbolId } from '../../../model/graph.ts';
import { at as itemAt } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { projectsOf } from '../../graph/projects.ts';
import { type Add, HOW } from './how.ts';
import { holdsLine, signsIn, verticesAt } from './places.ts';
import { testFilesOf } from './test-cases.ts';

type ServedRoute = StoredRoute<NodeId>;

const verticesOf = (graph: Graph, { path, line }: Place) => verticesAt(graph, { file: graph.fileIndex(path), line });

/** What a line reads. A request that is given one of these goes to the path that it keeps. */
const variablesAt = (graph: Graph, place: Place): NodeId[] =>
  [graph.node(symbolId(place.path, place.symbol)) ?? []]
    .flat()
    .flatMap((user) => graph.edgesFrom(user))
    .flatMap(({ to, line }) => (line === place.line && ['field', 'variable'].includes(graph.kindOf(to)) ? to : []));

const NO_ROUTES: readonly ServedRoute[] = [];

const routesIn = remembered((graph, file: number): readonly ServedRoute[] => {
  const { path, test } = itemAt(graph.files, file);
  const nodesOf = (ids: SymbolId[]) => ids.flatMap((id) => graph.node(id) ?? []);
  // An application that a test sets up is that test's own affair.
  return (test ? [] : (graph.topicOf(SERVED_ROUTES, path) ?? [])).map((route) => ({
    ...route,
    handlers: nodesOf(route.handlers),
    middleware: nodesOf(route.middleware),
  }));
});

const registrationsOf = indexed<StoredRoute[], { file: number; position: number }>(
  'routes',
  SERVED_ROUTES,
  (routes, file, add) =>
    routes.forEach(({ handlers, middleware }, position) => {
      for (const id of [...handlers, ...middleware]) add(id, { file, position });
    }),
);

/** Each with the routes whose path it is given in a variable. */
const blindRequestsOf = remembered((graph) => {
  const routes = [...graph.filesWith(SERVED_ROUTES).keys()].flatMap((path) => routesIn(graph, graph.fileIndex(path)));
  const kept = Map.groupBy(
    routes.flatMap((route) => route.links.map((link) => ({ route, vertex: verticesOf(graph, link)[0] }))),
    ({ vertex }) => vertex,
  );
  return [...graph.filesWith(BLIND_REQUESTS).values()].flat().map((request) => {
    const variables = request.why === 'unread' ? variablesAt(graph, request) : [];
    return { ...request, routes: variables.flatMap((node) => kept.get(node)?.map(({ route }) => route) ?? []) };
  });
});

const isInline = (graph: Graph, { at, handlers }: ServedRoute) =>
  handlers.some((node) => {
    const { path, line, endLine, decorated } = graph.symbol(node);
    return (
      path === at.path &&
      line <= at.line &&
      at.endLine <= endLine &&
      !(decorated && at.endLine < endLine && at.line - line < DECORATOR_LINES)
    );
  });
/** A registration this near the top of a decorated function is one of its decorators. */
const DECORATOR_LINES = 10;

/** The routes that this symbol serves. The code around a handler with no name serves none. */
export const routesServedBy = (graph: Graph, node: NodeId): ServedRoute[] =>
  registrationsOf(graph, graph.symbol(node).id).flatMap(({ file, position }) => {
    const route = routesIn(graph, file)[position];
    return !route || (route.handlers.includes(node) && isInline(graph, route)) ? [] : route;
  });

/** The routes whose registration takes in this line, with any handler that is written inside it. */
export function routesAt(graph: Graph, file: number, line: number): readonly ServedRoute[] {
  const routes = routesIn(graph, file);
  return routes.length === 0 ? NO_ROUTES : routes.filter(({ at }) => holdsLine(at, line));
}

export const hasInlineHandler = (graph: Graph, routes: readonly ServedRoute[]): boolean =>
  routes.some((route) => isInline(graph, route));

/** The test files in which no request is seen. */
export function testsWithoutRequests(graph: Graph): number[] {
  const known = [...graph.filesWith(SERVED_ROUTES).values()].flat().flatMap(({ requests }) => requests);
  const requesting = new Set([...known, ...blindRequestsOf(graph)].map(({ path }) => graph.fileIndex(path)));
  return testFilesOf(graph).filter((file) => !requesting.has(file));
}

/** To the places that request these routes, and to the tests' requests that may go anywhere. */
export function addRequests(graph: Graph, add: Add, routes: readonly ServedRoute[]): void {
  const [first] = routes;
  if (!first) return;
  const blind = blindRequestsOf(graph);
  // Some clients follow a redirect unasked.
  const redirects = ({ path, line }: Place) =>
    signsIn(graph, graph.fileIndex(path), 'redirect').some((sign) => holdsLine(sign, line));
  const known = [
    ...routes.flatMap(({ requests, links }) => [...requests, ...links.filter(redirects)]),
    ...blind.filter((request) => request.routes.some((route) => routes.includes(route))),
  ];
  const meets = projectsOf(graph).meeting(graph.fileIndex(first.at.path));
  // A request that fits no route is mostly a test of just that. Where tests seem to leave a route out, its path may be misread.
  const seemsUntested = routes.some(({ requests }) => !requests.some(({ path }) => graph.file(path)?.test));
  const anywhere = blind.filter(
    ({ why, path, routes: own }) =>
      own.length === 0 && (why !== 'unmatched' || seemsUntested) && meets(graph.fileIndex(path)),
  );
  for (const [places, how] of [
    [known, HOW.requested],
    [anywhere, HOW.mayRequest],
  ] as const) {
    for (const place of places) for (const vertex of verticesOf(graph, place)) add(vertex, how, place.line);
  }
}
