// Code under `if files:` runs only for a test that reaches a call which passes `files`. A condition is a vertex whose
// steps lead to such places, and it is the gate of the steps that land in the guarded lines.
import { COMPUTED_NAME, GUARDS, type Guards, type Need } from '../../../languages/guards.ts';
import { indexed, remembered } from '../../../model/derive/tables.ts';
import { isFunction } from '../../../model/facts.ts';
import { type Graph, MODULE, type NodeId } from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { ancestorsOf, descendantsOf } from '../../graph/family.ts';
import { projectsOf } from '../../graph/projects.ts';
import { addPassers, isCalledPlainly, type Walk } from './arguments.ts';
import { type Add, HOW } from './how.ts';
import { addMentions } from './mentioned.ts';
import { holdsLine, makesObjects, type Place } from './places.ts';
import { conditionOf } from './vertices.ts';

/** With more assignments to look at than this, a setter counts for all who use its property. */
const MOST_WRITES = 500;

const nodeIn = (graph: Graph, file: number, name: string) => graph.node(symbolId(at(graph.files, file).path, name));

const writesTo = indexed<Guards, Place & { own: boolean }>('writes', GUARDS, ({ writes }, file, add) => {
  for (const [name, line, own] of writes) add(name, { file, line, own });
});

const usersIn = remembered((graph, file: number) =>
  graph
    .nodesIn(at(graph.files, file).path)
    .map((node) => graph.symbol(node))
    .filter((symbol) => isFunction(symbol) || symbol.kind === 'class'),
);

/** The places that may assign to a property. Nothing if code that the graph does not hold may do so too. */
function assignersOf(graph: Graph, type: NodeId, name: string): { user: NodeId; line: number }[] | undefined {
  const kin = new Set([type, ...descendantsOf(graph, type)].flatMap((one) => [one, ...ancestorsOf(graph, one)]));
  const isOpen = (node: NodeId) => {
    const { line, extendsOutside, decorated } = graph.symbol(node);
    return extendsOutside || decorated || makesObjects(graph, node, line);
  };
  const writes = [...kin].some(isOpen) ? undefined : [...writesTo(graph, name), ...writesTo(graph, COMPUTED_NAME)];
  if (!writes || writes.length > MOST_WRITES) return undefined;
  const meets = projectsOf(graph).meeting(graph.fileIndexOf(type));
  return writes.flatMap(({ file, line, own }) => {
    if (!meets(file)) return [];
    const user =
      usersIn(graph, file).findLast((one) => holdsLine(one, line))?.node ?? sure(nodeIn(graph, file, MODULE));
    return own && !kin.has(graph.outerOf(user)) ? [] : { user, line };
  });
}

function isFollowed(graph: Graph, file: number, { kind, symbol, name }: Need): boolean {
  const node = nodeIn(graph, file, symbol);
  if (node === undefined) return false;
  return kind === 'argument' ? isCalledPlainly(graph, node) : assignersOf(graph, node, name) !== undefined;
}

/** The guards of a file, each with its vertex, and for each line those that hold it, innermost first. */
const guardsIn = remembered((graph, file: number) => {
  const { path } = at(graph.files, file);
  const found = graph.topicOf(GUARDS, path)?.guards;
  if (!found?.length) return undefined;
  const nodes = graph.nodesIn(path);
  // Guards that share a vertex only let more tests through.
  const guards = found.map(({ needs }, place) => ({
    needs,
    vertex: conditionOf(graph, at(nodes, place % nodes.length)),
  }));
  const ranges = found.flatMap((guard, place) => guard.ranges.map(([first, last]) => ({ first, last, place })));
  const byLine = new Map<number, (typeof guards)[number][]>();
  for (const { first, last, place } of ranges.sort((a, b) => b.first - a.first)) {
    for (let line = first; line <= last; line++) byLine.set(line, [...(byLine.get(line) ?? []), at(guards, place)]);
  }
  return { guards, byLine };
});

/** The condition under which a line runs. */
export const conditionAt = (graph: Graph, file: number, line: number): number | undefined =>
  (graph.files[file]?.test === 'test' ? undefined : guardsIn(graph, file))?.byLine
    .get(line)
    ?.find(({ needs }) => needs.every((need) => isFollowed(graph, file, need)))?.vertex;

/** The steps of a condition. */
export function addCondition(graph: Graph, add: Add, vertex: number, walk: Walk): void {
  const file = graph.fileIndexOf(vertex % graph.nodeCount);
  const guards = guardsIn(graph, file)?.guards.filter((guard) => guard.vertex === vertex) ?? [];
  for (const { needs } of guards.filter((guard) => guard.needs.every((need) => isFollowed(graph, file, need)))) {
    for (const { kind, symbol, name, truthy = false } of needs) {
      const node = sure(nodeIn(graph, file, symbol));
      if (kind === 'argument') {
        addPassers(graph, add, walk, node, name, truthy);
        continue;
      }
      for (const { user, line } of sure(assignersOf(graph, node, name)))
        walk.addUse(add, user, 'calls', line, HOW.uses);
      addMentions(graph, add, graph.symbol(sure(nodeIn(graph, file, `${symbol}.${name}`))), true);
    }
  }
}
