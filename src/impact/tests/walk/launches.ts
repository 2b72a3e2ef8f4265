import { conventionsOf, isShell } from '../../../languages/paths.ts';
import { SPELLED } from '../../../languages/spelled.ts';
import { compared, remembered } from '../../../model/derive/tables.ts';
import type { Graph } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { filesEndingIn } from '../../graph/projects.ts';
import { holdsLine, type Place, type PlacedSign, signsOf, vertexOf } from './places.ts';

/** The paths that a variable at this place was set from. */
function pathsIn(graph: Graph, sign: PlacedSign, variable: string): string[] {
  const user = vertexOf(graph, sign);
  return (user < graph.nodeCount ? graph.edgesFrom(user) : []).flatMap(({ to, line }) => {
    const symbol = graph.symbol(to);
    if (symbol.name !== variable || !holdsLine(sign, line)) return [];
    const { paths = [] } = graph.topicOf(SPELLED, symbol.path) ?? {};
    return paths.flatMap(([path, ...lines]) => (lines.some((one) => holdsLine(symbol, one)) ? path : []));
  });
}

/** The parsed source files that an interpreter is given at a launch, as a path or as a module. */
function programsOf(graph: Graph, sign: PlacedSign): number[] {
  const [, quote, written] = /^(["']?)([^"']+)/.exec(sign.texts?.[0] ?? '') ?? [];
  if (written === undefined) return [];
  const asModule = conventionsOf(at(graph.files, sign.file)).programsOf?.(written) ?? [];
  const endings = (quote ? [written, ...asModule] : pathsIn(graph, sign, written)).map((path) =>
    path.replace(/^[./\0]+/, ''),
  );
  const files = new Set(endings.flatMap((ending) => filesEndingIn(graph, ending)));
  return [...files].filter((file) => graph.files[file]?.status === 'parsed');
}

/** Whether an import leads to source that is in the index. */
const isFollowed = (graph: Graph, sign: PlacedSign): boolean =>
  graph.importsOf(at(graph.files, sign.file).path).some(({ line }) => holdsLine(sign, line));

/** Where test code starts a program or drives a browser: by the program's file, and those whose program is not known. */
const allLaunches = compared('launches', (graph) => {
  const byProgram = new Map<number, Place[]>();
  const unknown = graph.files.flatMap(({ test, language }, file): (Place & { key?: string })[] =>
    test === 'test' && isShell(language) ? [{ file, line: 0 }] : [],
  );
  for (const sign of signsOf(graph, 'launch')) {
    if (sign.key === 'built') {
      if (!isFollowed(graph, sign)) unknown.push(sign);
      continue;
    }
    const programs = programsOf(graph, sign);
    for (const program of programs) byProgram.set(program, [...(byProgram.get(program) ?? []), sign]);
    if (programs.length === 0 && graph.files[sign.file]?.test) unknown.push(sign);
  }
  return { byProgram: [...byProgram], unknown };
});

export const launchesOf = remembered((graph: Graph) => {
  const { byProgram, unknown } = allLaunches(graph);
  return { byProgram: new Map(byProgram), unknown };
});
