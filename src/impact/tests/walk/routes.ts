// A test that requests a path runs that route's handler, and not all that the application has registered.
import type { Place } from '../../../contracts/contract.ts';
import { blindRequestsOf, routesOf, type ServedRoute } from '../../../contracts/http/routes.ts';
import { derived } from '../../../model/derived.ts';
import type { Graph, NodeId } from '../../../model/graph.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { projectsOf } from '../../graph/projects.ts';
import { type Add, HOW } from './how.ts';
import { vertexOfTests } from './neighbours.ts';
import { holdsLine, signsIn, verticesAt } from './places.ts';
import { isTestFile } from './test-cases.ts';

const verticesOf = (graph: Graph, { path, line }: Place) => verticesAt(graph, { file: graph.fileIndex(path), line });

/** What a line reads. A request that is given one of these goes to the path that it keeps. */
const variablesAt = (graph: Graph, place: Place): NodeId[] =>
  [graph.node(symbolId(place.path, place.symbol)) ?? []]
    .flat()
    .flatMap((user) => graph.edgesFrom(user))
    .flatMap(({ to, line }) => (line === place.line && ['field', 'variable'].includes(graph.kindOf(to)) ? to : []));

const tablesOf = derived((graph: Graph) => {
  // An application that a test sets up is that test's own affair.
  const routes = routesOf(graph).filter(({ at }) => !graph.file(at.path)?.test);
  const served = routes.flatMap((route) => [...route.handlers, ...route.middleware].map((node) => ({ node, route })));
  const requesting = new Set(
    [...routesOf(graph).flatMap(({ requests }) => requests), ...blindRequestsOf(graph)].map(({ path }) => path),
  );
  const silent = graph.files.flatMap(({ path }, file) =>
    isTestFile(graph, file) && !requesting.has(path) ? file : [],
  );
  const kept = Map.groupBy(
    routes.flatMap((route) => route.links.map((link) => ({ route, vertex: verticesOf(graph, link)[0] }))),
    ({ vertex }) => vertex,
  );
  const blind = blindRequestsOf(graph).map((request) => ({
    ...request,
    routes:
      request.why === 'unread'
        ? variablesAt(graph, request).flatMap((node) => kept.get(node)?.map(({ route }) => route) ?? [])
        : [],
  }));
  return {
    blind,
    byNode: Map.groupBy(served, ({ node }) => node),
    byFile: Map.groupBy(routes, ({ at }) => graph.fileIndex(at.path)),
    silent: vertexOfTests(graph, silent),
  };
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
  (tablesOf(graph).byNode.get(node) ?? []).flatMap(({ route }) =>
    route.handlers.includes(node) && isInline(graph, route) ? [] : route,
  );

/** The routes whose registration takes in this line, with any handler that is written inside it. */
export const routesAt = (graph: Graph, file: number, line: number): ServedRoute[] =>
  tablesOf(graph)
    .byFile.get(file)
    ?.filter(({ at }) => holdsLine(at, line)) ?? [];

export const hasInlineHandler = (graph: Graph, routes: readonly ServedRoute[]): boolean =>
  routes.some((route) => isInline(graph, route));

/** The tests in which no request is seen. If they hold an application, they may request anything of it. */
export const silentTests = (graph: Graph): number => tablesOf(graph).silent;

/** To the places that request these routes, and to the tests' requests that may go anywhere. */
export function addRequests(graph: Graph, add: Add, routes: readonly ServedRoute[]): void {
  const [first] = routes;
  if (!first) return;
  const { blind } = tablesOf(graph);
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
