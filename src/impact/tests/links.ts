import { derived } from '../../model/derived.ts';
import type { Graph, GraphSymbol, NodeId, Relation } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { ancestorsOf } from '../breaks/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { possibleUses } from '../graph/unresolved.ts';
import { type Add, How, LinkList, type Links } from './link.ts';
import { fileOf, linkLoad, linkSetUp, loadOf } from './loading.ts';
import { testCasesOf } from './test-cases.ts';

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
const HOLDERS = new Set(['variable', 'field']);
const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);
/** Languages in which a class body runs when its file loads. */
const EAGER_CLASSES = new Set(['python', 'ruby']);

/**
 * For each vertex, all that can run it: "if this changes, so does what those do". A vertex is a symbol or the loading
 * of a file. Links are worked out when first asked for, so a small change never pays for the whole graph.
 */
export const linksOf = derived((graph: Graph): Links => {
  const hierarchy = hierarchyOf(graph);
  const cases = testCasesOf(graph);
  const known = new Map<number, Int32Array>();
  const guessed = new Map<string, Int32Array>();
  const guessesByNode = new Map<NodeId, Int32Array | undefined>();
  const variables = new Map<number, GraphSymbol[]>();
  const languageAt = (node: NodeId) => graph.files[graph.fileIndexOf(node)]?.language ?? '';

  function variableAt(file: number, line: number): NodeId | undefined {
    let list = variables.get(file);
    if (!list) {
      const nodes = graph.nodesIn(graph.files[file]?.path ?? '').filter((node) => HOLDERS.has(graph.kindOf(node)));
      variables.set(file, (list = nodes.map((node) => graph.symbol(node))));
    }
    return list.findLast((variable) => variable.line <= line && line <= variable.endLine)?.node;
  }

  function insideFunction(node: NodeId): boolean {
    const owner = hierarchy.ownerOf(node);
    return owner !== undefined && owner !== node && (FUNCTIONS.has(graph.kindOf(owner)) || insideFunction(owner));
  }

  function linkUse(add: Add, user: NodeId, relation: Relation, line: number, how = HOW[relation]): void {
    if (how === undefined) return;
    const kind = graph.kindOf(user);
    const file = graph.fileIndexOf(user);
    const runs = RUNS_AT_ONCE.has(relation);
    // A function put in a table runs when the table is read, not when its file or class loads.
    const holder = kind === 'module' || kind === 'class' ? variableAt(file, line) : undefined;
    if (holder !== undefined) add(holder, how, line);
    if (holder === undefined || runs) add(user, how, line);
    if (!runs || kind === 'module' || (FUNCTIONS.has(kind) && relation !== 'decorates') || insideFunction(user)) return;
    if (kind === 'variable' || relation === 'decorates' || EAGER_CLASSES.has(languageAt(user))) {
      add(loadOf(graph, file), how === How.uses ? How.loads : how, line);
    }
  }

  /** Code that the graph does not hold may call the methods of this type. */
  const isOpen = (type: NodeId) =>
    [type, ...ancestorsOf(graph, type)].some((node) => graph.symbol(node).extendsOutside);

  /** The ways in which a symbol runs with no use of it in the text. */
  function linkUnseen(add: Add, symbol: GraphSymbol, used: boolean): void {
    const { node, line, kind } = symbol;
    const file = graph.fileIndexOf(node);
    const owner = symbol.name.includes('.') ? hierarchy.ownerOf(node) : undefined;
    if (owner === undefined) {
      if (symbol.setup) linkSetUp(graph, add, file);
      // What nothing uses may be found by a framework: a route by its decorator, a setting by its name.
      const registered = !used && (kind === 'variable' || (symbol.decorated && !graph.files[file]?.test));
      if (symbol.implicit || registered) add(loadOf(graph, file), How.registered, line);
      return;
    }
    const ownerKind = graph.kindOf(owner);
    if (FUNCTIONS.has(ownerKind)) add(owner, How.encloses, line);
    else if (symbol.setup || cases.at(file, line) >= 0) add(owner, How.setsUp, line);
    else if (kind === 'constructor') add(owner, How.uses, line);
    else if (symbol.implicit || (ownerKind === 'variable' && !used)) add(owner, How.implicit, line);
    else if ((kind === 'field' && !used) || isOpen(owner)) add(owner, How.implicit, line);
    else if (symbol.decorated && !used) {
      add(owner, How.implicit, line);
      if (graph.symbol(owner).decorated) add(loadOf(graph, file), How.registered, line);
    }
  }

  function linkSymbol(add: Add, node: NodeId): void {
    if (graph.kindOf(node) === 'module') return add(loadOf(graph, graph.fileIndexOf(node)), How.encloses, 0);
    let used = false;
    for (const half of [node, ...hierarchy.twinsOf(node)]) {
      graph.visitEdgesTo(half, (user, relation, _receiver, line) => {
        used ||= user !== node && HOW[relation] !== undefined;
        linkUse(add, user, relation, line);
      });
    }
    for (const base of MEMBERS.has(graph.kindOf(node)) ? hierarchy.basesOf(node) : []) {
      graph.visitEdgesTo(base, (user, relation, receiver, line) => {
        if (HOW[relation] === undefined || !hierarchy.canDispatch(receiver, base, node)) return;
        used = true;
        linkUse(add, user, relation, line, How.dispatch);
      });
    }
    linkUnseen(add, graph.symbol(node), used);
  }

  const collect = (fill: (add: Add) => void): Int32Array => {
    const list = new LinkList();
    fill((vertex, how, line) => {
      list.push(vertex, how, line > 0 ? cases.at(fileOf(graph, vertex), line) : -1);
    });
    return list.packed();
  };

  function guessesFor(node: NodeId): Int32Array | undefined {
    const { name, kind } = graph.symbol(node);
    const word = lastWord(name);
    if (kind === 'module' || kind === 'constructor' || graph.unresolvedNamed(word).length === 0) return undefined;
    if (!MEMBERS.has(kind) && insideFunction(node)) return undefined;
    // Namesakes share one list, or a hundred methods named `get` would each hold thousands of calls.
    const key = `${languageAt(node)} ${MEMBERS.has(kind)} ${word}`;
    let links = guessed.get(key);
    if (!links) {
      links = collect((add) => {
        for (const use of possibleUses(graph, node)) {
          if (use.relation !== 'annotates') linkUse(add, use.from, use.relation, use.line, How.guessed);
        }
      });
      guessed.set(key, links);
    }
    return links;
  }

  return {
    vertexCount: graph.nodeCount + graph.files.length,
    sure(vertex) {
      let links = known.get(vertex);
      if (!links) {
        const isSymbol = vertex < graph.nodeCount;
        links = collect((add) => (isSymbol ? linkSymbol(add, vertex) : linkLoad(graph, add, vertex - graph.nodeCount)));
        known.set(vertex, links);
      }
      return links;
    },
    guesses(vertex) {
      if (vertex >= graph.nodeCount) return undefined;
      if (!guessesByNode.has(vertex)) guessesByNode.set(vertex, guessesFor(vertex));
      return guessesByNode.get(vertex);
    },
  };
});
