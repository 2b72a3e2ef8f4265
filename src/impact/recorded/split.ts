import { type Graph, MODULE, type NodeId } from '../../model/graph.ts';
import { readKey } from '../../model/recording.ts';
import { sure } from '../../model/sure.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { isFunction } from '../../record/places.ts';
import { HOW } from '../tests/walk/how.ts';
import type { Start } from '../tests/walk/reach.ts';
import { stepsOf } from '../tests/walk/step-table.ts';
import { isTestFile } from '../tests/walk/test-cases.ts';
import { fileOf, loadOf, nodeOf } from '../tests/walk/vertices.ts';
import type { Known } from './known.ts';

/** A function that a recording saw run. Whatever leads to it, the recording knows which tests get there. */
export interface Stop extends Start {
  vertex: NodeId;
  cost: number;
  /** The changed symbol that it leads to, which may be itself. */
  towards: number;
  /** The graph is not sure of a step between the two. */
  doubtful: boolean;
}

/**
 * Walks from each start to the nearest functions that a recording saw. A constant, a class and new code were not seen,
 * but their users may have been. `rest` is where the walk cannot go on, and is left to the graph.
 */
export function splitStarts(graph: Graph, known: Known, starts: readonly Start[]): { stops: Stop[]; rest: Start[] } {
  const stepsFrom = stepsOf(graph);
  const [stops, rest]: [Stop[], Start[]] = [[], []];
  const due: Stop[] = starts.map((start) => ({ cost: 0, ...start, towards: start.vertex, doubtful: false }));
  const firsts = new Set(due);
  const seen = new Map<number, boolean>();

  /** What runs at import shapes the module for all who use it. */
  function addLoading(path: string, here: Stop, note: string | undefined): void {
    const module = graph.node(symbolId(path, MODULE));
    if (module === undefined) return;
    if (note !== undefined) rest.push({ vertex: loadOf(graph, graph.fileIndex(path)), cost: here.cost + 1, note });
    const seenThere = graph.nodesIn(path).filter((node) => known.usersOf(graph.symbol(node).id).length > 0);
    stops.push(...seenThere.map((vertex) => ({ ...here, vertex, cost: here.cost + 1 })));
  }

  const loaded = new Set<string>();
  for (const here of due) {
    const { vertex } = here;
    const [node, file] = [nodeOf(graph, vertex), fileOf(graph, vertex)];
    const symbol = node === vertex ? graph.symbol(vertex) : undefined;
    const inTests = file !== undefined && isTestFile(graph, file);
    // A start in a test file tells its test by its line, so each one counts.
    if (inTests && firsts.has(here)) rest.push(here);
    if (seen.has(vertex) && (here.doubtful || !seen.get(vertex))) continue;
    seen.set(vertex, here.doubtful);

    const isSeen = symbol && isFunction(symbol.kind) && known.usersOf(symbol.id).length > 0;
    const loaders = symbol && isFunction(symbol.kind) ? known.loadersOf(symbol.id) : [];
    for (const { path } of loaders) {
      if (loaded.size < loaded.add(path).size) addLoading(path, here, `ran ${symbol?.name} at import`);
    }
    if (isSeen) stops.push(here);
    if (isSeen || loaders.length > 0) continue;
    if (symbol?.kind === 'module' && firsts.has(here)) addLoading(symbol.path, here, undefined);

    const record = file === undefined ? undefined : graph.files[file];
    // A data file that was seen to be read needs no guess at who finds it.
    const wasRead = record && !inTests && !record.language && known.usersOf(readKey(record.path)).length > 0;
    const steps = stepsFrom(vertex).filter(
      ({ how }) => (!how.firstOnly || here.cost === 0) && !(wasRead && how === HOW.discovered),
    );
    if (!wasRead && (node === undefined || symbol?.kind === 'module' || inTests || steps.length === 0)) rest.push(here);
    else {
      for (const { to, how, testCase } of steps) {
        const doubtful = here.doubtful || how.gated === true;
        const note = here.note ?? `uses ${wasRead ? record.path : graph.symbol(sure(node)).name}`;
        due.push({ ...here, vertex: to, cost: here.cost + how.cost, line: testCase?.line, doubtful, note });
      }
    }
  }
  return { stops, rest };
}
