// Who gives a parameter a value: all that can run its function, but for the calls that are seen to pass none.
import { type Blank, GUARDS, type Guards } from '../../../languages/guards.ts';
import { indexed } from '../../../model/derive/tables.ts';
import type { Edge, Graph, LooseEnd, NodeId, Relation } from '../../../model/graph.ts';
import { type Signature, signaturesOf } from '../../../model/outline.ts';
import { at } from '../../../model/sure.ts';
import { ancestorsOf, descendantsOf } from '../../graph/family.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { projectsOf } from '../../graph/projects.ts';
import { possibleUses } from '../../graph/unresolved.ts';
import { gateOf } from './gates.ts';
import { type Add, HOW, type How } from './how.ts';
import { type Place, verticesAt } from './places.ts';
import { caseAt } from './test-cases.ts';
import { fileOf, mentionsOf, nameOf } from './vertices.ts';

/** How steps.ts finds the steps of a vertex, and those to one use. */
export interface Walk {
  addVertex(add: Add, vertex: number): void;
  addUse(add: Add, user: NodeId, relation: Relation, line: number, how: How): void;
}

/** An argument is followed through this many parameters, and past this many uses of each function. Then it counts as given. */
const [MOST_PARAMETERS, MOST_USES] = [64, 1000];
const CALLS = new Set<How>([HOW.uses, HOW.loads, HOW.dispatch, HOW.guessed]);

const remakes = indexed<Guards, Place>('remakes', GUARDS, (guards, file, add) => {
  for (const line of guards.remakes) add('', { file, line });
});

/** Whether a function gets its arguments from its uses, and not from a decorator or a runner. */
export function isCalledPlainly(graph: Graph, node: NodeId): boolean {
  const [{ decorated, line, kind }, file] = [graph.symbol(node), graph.fileIndexOf(node)];
  return !decorated && kind !== 'property' && graph.files[file]?.test !== 'test' && !caseAt(graph, file, line);
}

/** What a use gives for a parameter. Nothing if that may be any value. */
function blankAt(graph: Graph, use: Edge | LooseEnd, signatures: Signature[], name: string): Blank | undefined {
  const { from, line, call, relation } = use;
  if (!call || call.spread || relation !== 'calls') return undefined;
  const positions = signatures.flatMap((signature) =>
    signature.flatMap((one, place) =>
      one.name === name && one.passing !== 'keyword' && place < call.positional ? String(place) : [],
    ),
  );
  const [slot, other] = new Set(call.keywords?.includes(name) ? [name, ...positions] : positions);
  if (slot === undefined) return {};
  // An unresolved call may be on the class, with the object as its first argument.
  if (other !== undefined || (slot !== name && !('to' in use))) return undefined;
  const { blanks = [] } = graph.topicOf(GUARDS, at(graph.files, graph.fileIndexOf(from)).path) ?? {};
  const values = blanks.find(([where, positional]) => where === line && positional === call.positional)?.[2];
  return values && Object.hasOwn(values, slot) ? values[slot] : undefined;
}

/** Whether a class's own head gives no other code a say in how it is made: a library's base, a decorator or a metaclass. */
function isPlainClass(graph: Graph, type: NodeId): boolean {
  const { extendsOutside, decorated, line } = graph.symbol(type);
  return (
    !extendsOutside &&
    !decorated &&
    !graph.edgesFrom(type).some((edge) => edge.relation === 'references' && edge.line === line)
  );
}

/**
 * How the arguments of an heir's construction get to the constructors above it: as they are, or by a call in its own
 * constructor. Nothing if the graph may not have that call.
 */
function wayUpOf(graph: Graph, heir: NodeId): 'inherits' | 'calls' | undefined {
  const bases = graph.edgesFrom(heir).filter(({ relation }) => relation === 'inherits');
  if (bases.length !== 1 || !isPlainClass(graph, heir)) return undefined;
  const members = graph.nodesIn(graph.symbol(heir).path).filter((node) => graph.outerOf(node) === heir);
  const own = members.find((node) => graph.kindOf(node) === 'constructor');
  if (own === undefined) return 'inherits';
  const above = ancestorsOf(graph, heir);
  const isAbove = (node: NodeId) => graph.kindOf(node) === 'constructor' && above.includes(graph.outerOf(node));
  return graph.edgesFrom(own).some(({ to }) => isAbove(to)) ? 'calls' : undefined;
}

/** To the calls of an object's class that may make another of this type: `type(old)(…)`, or the same in a base. */
function addRemakes(graph: Graph, add: Add, walk: Walk, type: NodeId): void {
  const meets = projectsOf(graph).meeting(graph.fileIndexOf(type));
  for (const place of remakes(graph, '').filter(({ file }) => meets(file)))
    for (const to of verticesAt(graph, place)) add(to, HOW.uses, place.line, type);
  for (const { from, relation, confidence, line } of ancestorsOf(graph, type).flatMap((one) => graph.edgesTo(one)))
    if (relation === 'constructs' && confidence === 'typed')
      walk.addUse((to, how) => add(to, how, line, type), from, relation, line, HOW.uses);
}

/** Takes the steps of a function, without those to the lines that are `silent`. */
function addWithout(graph: Graph, add: Add, walk: Walk, node: NodeId, silent: ReadonlyMap<string, boolean>): void {
  const type = graph.kindOf(node) === 'constructor' ? hierarchyOf(graph).ownerOf(node) : undefined;
  const isPlain = type !== undefined && [type, ...ancestorsOf(graph, type)].every((one) => isPlainClass(graph, one));
  const types = new Set(isPlain ? [type, ...descendantsOf(graph, type)] : []);
  if (isPlain) addRemakes(graph, add, walk, type);
  const sift =
    (outerGate?: number): Add =>
    (to, how, line, given) => {
      const gate = given ?? (how.gated ? gateOf(graph)(node) : outerGate);
      // These vertices stand for many calls, so their steps are sifted in turn.
      const isName = nameOf(graph, 0) <= to && to < mentionsOf(graph, 0);
      const wayUp = how === HOW.uses && types.delete(to) && (to === type ? 'inherits' : wayUpOf(graph, to));
      if (isName || wayUp === 'inherits') walk.addVertex(sift(gate), to);
      else if (!wayUp && !(CALLS.has(how) && silent.get(`${fileOf(graph, to)} ${line}`))) add(to, how, line, gate);
    };
  walk.addVertex(sift(), node);
  // With several bases, a sibling's call of their common base may land here.
  const bases = type === undefined ? hierarchyOf(graph).basesOf(node) : [];
  for (const { from, relation, line, receiver } of bases.flatMap((base) => graph.edgesTo(base)))
    if (relation === 'calls' && receiver === undefined && from !== node)
      walk.addUse(sift(), from, relation, line, HOW.dispatch);
}

/** To the code that passes a value for a parameter, also through functions that hand on a parameter of their own. */
export function addPassers(
  graph: Graph,
  add: Add,
  walk: Walk,
  start: NodeId,
  parameter: string,
  truthy: boolean,
): void {
  const due = new Map([[`${start} ${parameter}`, { node: start, name: parameter }]]);

  function isSilent(user: NodeId, blank: Blank | undefined): boolean {
    if (!blank || (blank.isFalse && !truthy)) return false;
    if (blank.parameter === undefined) return true;
    if (!isCalledPlainly(graph, user) || due.size >= MOST_PARAMETERS) return false;
    due.set(`${user} ${blank.parameter}`, { node: user, name: blank.parameter });
    return true;
  }

  for (const { node, name } of due.values()) {
    const signatures = signaturesOf(graph, graph.symbol(node));
    const edges = [node, ...hierarchyOf(graph).basesOf(node)].flatMap((one) => graph.edgesTo(one));
    const uses = [...edges, ...possibleUses(graph, node)];
    if (uses.length > MOST_USES || !signatures.flat().some((one) => one.name === name)) {
      add(node, HOW.shared);
      continue;
    }
    const silent = new Map<string, boolean>();
    for (const use of uses) {
      const place = `${graph.fileIndexOf(use.from)} ${use.line}`;
      silent.set(place, isSilent(use.from, blankAt(graph, use, signatures, name)) && silent.get(place) !== false);
    }
    addWithout(graph, add, walk, node, silent);
  }
}
