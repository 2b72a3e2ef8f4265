// Credits each test with the code that ran for it elsewhere: in another process, or earlier and only once.
import { type Graph, MODULE, type NodeId } from '../model/graph.ts';
import { at } from '../model/sure.ts';
import { addWork, noWork, type Process, type Unit } from './units.ts';

/** A process counts for the tests of its ancestors that ran while it lived. */
export function creditProcesses(processes: readonly Process[]): void {
  const byId = new Map(processes.map((process) => [process.id, process]));
  const ancestorsOf = (process: Process) => {
    const line = new Set([process]);
    for (const { parent } of line) line.add(byId.get(parent ?? '') ?? process);
    return [...line].slice(1);
  };
  const startedByTests = new Set<Process>();
  for (const process of processes) {
    const waiting = ancestorsOf(process).flatMap(({ units }) =>
      units.filter(({ from, to }) => from <= process.to && process.from <= to),
    );
    if (waiting.length === 0) continue;
    startedByTests.add(process);
    const work = noWork();
    for (const part of [process.loose, ...process.units]) addWork(work, part);
    for (const keys of process.loads.values()) addWork(work, { keys, blind: false });
    for (const unit of waiting) {
      addWork(unit, work);
      unit.children = true;
    }
  }
  // A suite that a test runs is that test's business.
  for (const process of startedByTests) process.units = [];
  // The runner's own process, or a server that it starts, may have worked for any test that ran meanwhile.
  const helpers = processes.filter(
    (one) => one.units.length === 0 && one.loose.keys.size > 0 && !startedByTests.has(one),
  );
  for (const process of processes.filter(({ units }) => units.length > 0)) {
    for (const { from, to, loose } of helpers)
      if (from <= process.to && process.from <= to) addWork(process.loose, { keys: loose.keys, blind: false });
  }
}

/** Those of a unit's symbols that the graph leads to from this one, without leaving the unit. */
function calledFrom(graph: Graph, node: NodeId, { keys }: Unit): Set<string> {
  const [nodes, ids] = [new Set([node]), new Set([graph.symbol(node).id])];
  for (const each of nodes) {
    graph.visitEdgesFrom(each, (other) => {
      const { id } = graph.symbol(other);
      if (!keys.has(id)) return;
      nodes.add(other);
      ids.add(id);
    });
  }
  return ids;
}

/**
 * Finds caches that nothing announces. If only one test ran a function, and it was the first to run that function's
 * caller, then the later users of the caller may have got the result from memory.
 */
export function creditCaches(graph: Graph, { units, loads }: Process, knowsLoads: boolean): void {
  const users = new Map<string, Unit[]>();
  for (const unit of units) for (const key of unit.keys) (users.get(key) ?? users.set(key, []).get(key))?.push(unit);
  const credits: [Set<string>, Unit[]][] = [];
  for (const [key, own] of users) {
    const [node, first] = [graph.node(key), at(own, 0)];
    if (own.length > 1 || node === undefined) continue;
    const { name, path } = graph.symbol(node);
    if (name === MODULE) {
      if (!knowsLoads && path !== first.path) loads.set(path, calledFrom(graph, node, first));
      continue;
    }
    graph.visitEdgesTo(node, (caller, relation) => {
      const later =
        relation === 'annotates' || graph.kindOf(caller) === 'module' ? [] : (users.get(graph.symbol(caller).id) ?? []);
      if (later[0] === first && later.length > 1) credits.push([calledFrom(graph, node, first), later]);
    });
  }
  for (const [keys, later] of credits) for (const unit of later) addWork(unit, { keys, blind: false });
}
