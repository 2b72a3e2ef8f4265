import { derived } from '../../model/derived.ts';
import { type Graph, MODULE, type NodeId, type Relation } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { namesakesOf, possibleUses } from '../graph/unresolved.ts';
import { linkNeighbours } from './found-by-name.ts';
import { holdersOf } from './holders.ts';
import { type Add, How, Links } from './link.ts';
import { linkLoad } from './loading.ts';
import { testCasesOf } from './test-cases.ts';
import { linkUnseen, structuralBasesOf } from './unseen-calls.ts';
import {
  fileOf,
  filesOfVertices,
  holdingOf,
  isShared,
  loadOf,
  nameOf,
  neighboursOf,
  nodeOf,
  vertexCountOf,
} from './vertices.ts';

const HOW: Partial<Record<Relation, How>> = {
  calls: How.uses,
  constructs: How.uses,
  renders: How.uses,
  reads: How.uses,
  fixture: How.uses,
  decorates: How.uses,
  inherits: How.uses,
  references: How.handsOn,
  patches: How.handsOn,
  annotates: How.annotates,
};
const RUNS_AT_ONCE = new Set<Relation>(['calls', 'constructs', 'decorates']);
const MEMBERS = new Set(['method', 'property', 'constructor', 'field']);
const TYPES = new Set(['type', 'interface']);
const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);
/** Languages in which a class body runs when its file loads. */
const EAGER_CLASSES = new Set(['python', 'ruby']);

/**
 * For each vertex, all that can run it: "if this changes, so does what those do". Links are worked out when first asked
 * for, so a small change never pays for the whole graph.
 */
export const linksOf = derived((graph: Graph): Links => {
  const hierarchy = hierarchyOf(graph);
  const cases = testCasesOf(graph);
  const files = filesOfVertices(graph);
  const holders = holdersOf(graph);

  function insideFunction(node: NodeId): boolean {
    const owner = hierarchy.ownerOf(node);
    return owner !== undefined && owner !== node && (FUNCTIONS.has(graph.kindOf(owner)) || insideFunction(owner));
  }

  /** Links what is only handed on to those who get hold of it. Tells whether that is more than a registry. */
  function linkHandOver(add: Add, user: NodeId, line: number, how: How): boolean {
    const holder = holders.at(user, line) ?? user;
    const kind = graph.kindOf(holder);
    const registries = holders.registriesAt(holder, line);
    for (const registry of registries) add(holdingOf(graph, registry), how, line);
    if (registries.length > 0) return false;
    const made = kind === 'constructor' ? hierarchy.ownerOf(holder) : undefined;
    if (made !== undefined) add(holdingOf(graph, made), how, line);
    else add(kind === 'module' || FUNCTIONS.has(kind) ? holder : holdingOf(graph, holder), how, line);
    return true;
  }

  function linkUse(add: Add, user: NodeId, relation: Relation, line: number, how: How): void {
    if (relation === 'references') return void linkHandOver(add, user, line, how);
    const kind = graph.kindOf(user);
    const file = graph.fileIndexOf(user);
    const runs = RUNS_AT_ONCE.has(relation);
    const holder = holders.at(user, line);
    if (holder !== undefined) add(holder, how, line);
    if (holder === undefined || runs) add(user, how, line);
    if (!runs || kind === 'module' || (FUNCTIONS.has(kind) && relation !== 'decorates') || insideFunction(user)) return;
    if (kind === 'variable' || relation === 'decorates' || EAGER_CLASSES.has(graph.files[file]?.language ?? '')) {
      add(loadOf(graph, file), how === How.uses ? How.loads : how, line);
    }
  }

  /** A script calls its `main` only when it is the program, which the graph cannot tell from a call at import. */
  const startsProgram = (node: NodeId, user: NodeId) =>
    graph.kindOf(user) === 'module' &&
    graph.fileIndexOf(user) === graph.fileIndexOf(node) &&
    graph.symbol(node).name === 'main';

  /** Links the uses that may land in a symbol: through a base type, or by its name. Tells whether any is of the first sort. */
  function linkIndirectUses(add: Add, node: NodeId): boolean {
    const kind = graph.kindOf(node);
    let dispatches = false;
    for (const base of MEMBERS.has(kind) ? hierarchy.basesOf(node) : []) {
      graph.visitEdgesTo(base, (user, relation, receiver, line) => {
        if (HOW[relation] === undefined || !hierarchy.canDispatch(receiver, base, node)) return;
        dispatches = true;
        linkUse(add, user, relation, line, How.dispatch);
      });
    }
    for (const promise of kind === 'method' ? structuralBasesOf(graph, node) : []) add(promise, How.vague, 0);
    const namesakes = kind === 'constructor' ? undefined : namesakesOf(graph, node);
    if (namesakes) add(nameOf(graph, namesakes.first), namesakes.vague ? How.vague : How.guessed, 0);
    for (const use of possibleUses(graph, node, 'narrow')) linkUse(add, use.from, use.relation, use.line, How.guessed);
    return dispatches;
  }

  function linkSymbol(add: Add, node: NodeId): void {
    const kind = graph.kindOf(node);
    if (kind === 'module') return add(loadOf(graph, graph.fileIndexOf(node)), How.encloses, 0);
    let used = false;
    for (const half of [node, ...hierarchy.twinsOf(node)]) {
      graph.visitEdgesTo(half, (user, relation, _receiver, line) => {
        const how = relation === 'annotates' && TYPES.has(kind) ? How.types : HOW[relation];
        if (how === undefined || user === node) return;
        used = true;
        if (!startsProgram(node, user)) linkUse(add, user, relation, line, how);
      });
    }
    used = linkIndirectUses(add, node) || used;
    linkUnseen(graph, add, graph.symbol(node), used);
  }

  function linkHolding(add: Add, node: NodeId): void {
    let held = false;
    for (const half of [node, ...hierarchy.twinsOf(node)]) {
      graph.visitEdgesTo(half, (user, relation, _receiver, line) => {
        const how = HOW[relation];
        if (how === undefined || user === node) return;
        // A variable in an annotation is another name for a type, and holds no object.
        if (how === How.annotates && graph.kindOf(node) === 'variable') held = true;
        if (how === How.annotates && !TYPES.has(graph.kindOf(node))) return;
        held = linkHandOver(add, user, line, how === How.annotates ? How.types : how) || held;
      });
    }
    const symbol = graph.symbol(node);
    held = linkIndirectUses(add, node) || held;
    linkUnseen(graph, add, symbol, held, true);
  }

  function linkLoading(add: Add, file: number): void {
    linkLoad(graph, add, file);
    const module = graph.node(symbolId(graph.files[file]?.path ?? '', MODULE));
    if (module === undefined) return;
    // A string may name a module for another part of the program to load.
    graph.visitEdgesTo(module, (user, relation, _receiver, line) => {
      if (relation === 'references') linkHandOver(add, user, line, How.imports);
    });
  }

  function linkVertex(add: Add, vertex: number): void {
    if (vertex >= neighboursOf(graph, 0)) return linkNeighbours(graph, add, vertex - neighboursOf(graph, 0));
    const node = nodeOf(graph, vertex);
    if (node === undefined) return linkLoading(add, fileOf(graph, vertex));
    if (node === vertex) return linkSymbol(add, node);
    if (!isShared(graph, vertex)) return linkHolding(add, node);
    for (const { from, relation, line } of possibleUses(graph, node, 'wide')) {
      if (relation !== 'annotates') linkUse(add, from, relation, line, How.uses);
    }
  }

  const push: Add = (next, how, line) => links.push(next, how, line > 0 ? cases.at(files[next] ?? -1, line) : -1);
  const links: Links = new Links(vertexCountOf(graph), (vertex) => linkVertex(push, vertex));
  return links;
});
