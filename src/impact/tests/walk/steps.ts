import { isRunByCode } from '../../../contracts/run-by-code.ts';
import { isProse } from '../../../languages/file-kinds.ts';
import { conventionsOf } from '../../../languages/paths.ts';
import { remembered } from '../../../model/derive/tables.ts';
import { type Graph, MODULE, type NodeId, type Relation } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { symbolId } from '../../../model/symbol-id.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { isUsed, namesakesOf, possibleUses } from '../../graph/unresolved.ts';
import { addCondition, conditionAt } from './conditions.ts';
import { gateOf } from './gates.ts';
import { holdersOf } from './holders.ts';
import { type Add, type Emit, HOW, type How } from './how.ts';
import { addLoaders, addProgram, addStarters, isInProgram } from './loading.ts';
import { addSharedMentions } from './mentioned.ts';
import { addNeighbours, testsOfGroup } from './neighbours.ts';
import { unreplacedGate, withoutReplacers } from './overridden.ts';
import { holdsLine, makesObjects, signsIn } from './places.ts';
import { addRequests, hasInlineHandler, routesAt, testsWithoutRequests } from './routes.ts';
import { emitStoredSteps } from './stored-steps.ts';
import { casePositionAt, hasOwnTests, isTestFile } from './test-cases.ts';
import { addUnseen, structuralBasesOf } from './unseen-calls.ts';
import {
  askingOf,
  conditionOf,
  fileOf,
  holdingOf,
  loadOf,
  lookupsOf,
  mentionsOf,
  nameOf,
  neighboursOf,
  nodeOf,
  ownTestsOf,
  silentTests,
} from './vertices.ts';
import { addFeatureLoads, addOffers, addScenarios, addSharedAsks, hasKnownLoader, isAlwaysLoaded } from './wiring.ts';

const BY_RELATION: Partial<Record<Relation, How>> = {
  calls: HOW.uses,
  constructs: HOW.uses,
  renders: HOW.uses,
  reads: HOW.uses,
  fixture: HOW.uses,
  decorates: HOW.uses,
  inherits: HOW.uses,
  references: HOW.handsOn,
  patches: HOW.handsOn,
  annotates: HOW.annotates,
  requests: HOW.requested,
  loads: HOW.uses,
  names: HOW.names,
};
const RUNS_AT_ONCE = new Set<Relation>(['calls', 'constructs', 'decorates']);
const MEMBERS = new Set(['method', 'property', 'constructor', 'field']);
const TYPES = new Set(['type', 'interface']);
const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);

/**
 * Finds all that can run a vertex: "if this changes, so does what those do". The steps outlive edits (see step-table.ts), so
 * whatever is cached on the way must use the tables of `model/derive`.
 */
export const stepFinderOf = remembered((graph: Graph): ((vertex: number, emit: Emit) => void) => {
  if (graph.charted) return (vertex, emit) => emitStoredSteps(graph, vertex, emit);
  const hierarchy = hierarchyOf(graph);
  const holders = holdersOf(graph);

  function insideFunction(node: NodeId): boolean {
    const owner = hierarchy.ownerOf(node);
    return owner !== undefined && owner !== node && (FUNCTIONS.has(graph.kindOf(owner)) || insideFunction(owner));
  }

  /** From what is only handed on, to those who get hold of it. Tells whether that is more than a registry. */
  function addHandOver(add: Add, user: NodeId, line: number, how: How): boolean {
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

  function addUse(add: Add, user: NodeId, relation: Relation, line: number, how: How): void {
    if (relation === 'references') return void addHandOver(add, user, line, how);
    const kind = graph.kindOf(user);
    const file = graph.fileIndexOf(user);
    const runs = RUNS_AT_ONCE.has(relation);
    const holder = holders.at(user, line);
    if (holder !== undefined) add(holder, how, line);
    if (holder === undefined || runs) add(user, how, line);
    if (!runs || kind === 'module' || (FUNCTIONS.has(kind) && relation !== 'decorates') || insideFunction(user)) return;
    if (kind === 'variable' || relation === 'decorates' || conventionsOf(at(graph.files, file)).classBodiesRun) {
      add(loadOf(graph, file), how === HOW.uses ? HOW.loads : how, line);
    }
  }

  /** A script calls its `main` only when it is the program, which the graph cannot tell from a call at import. */
  const startsProgram = (node: NodeId, user: NodeId) =>
    graph.kindOf(user) === 'module' &&
    graph.fileIndexOf(user) === graph.fileIndexOf(node) &&
    graph.symbol(node).name === 'main';

  /** Adds the uses that may land in a symbol: through a base type, or by its name. Tells whether any is of the first sort. */
  function addIndirectUses(add: Add, node: NodeId): boolean {
    const kind = graph.kindOf(node);
    let dispatches = false;
    for (const base of MEMBERS.has(kind) ? hierarchy.basesOf(node) : []) {
      graph.visitEdgesTo(base, (user, relation, receiver, line) => {
        if (BY_RELATION[relation] === undefined || !hierarchy.canDispatch(receiver, base, node)) return;
        dispatches = true;
        addUse(add, user, relation, line, HOW.dispatch);
      });
    }
    for (const promise of kind === 'method' ? structuralBasesOf(graph, node) : []) add(promise, HOW.vague);
    const namesakes = kind === 'constructor' ? undefined : namesakesOf(graph, node);
    if (namesakes) add(nameOf(graph, namesakes.first), namesakes.vague ? HOW.vague : HOW.guessed);
    for (const use of possibleUses(graph, node, 'narrow')) addUse(add, use.from, use.relation, use.line, HOW.guessed);
    return dispatches;
  }

  /** A manifest or a script of deployment may name an entry point or an rpc, but no test runs it for that. */
  function onlyDeploys(user: NodeId): boolean {
    const { path, status } = at(graph.files, graph.fileIndexOf(user));
    return status !== 'parsed' && status !== 'partial' && graph.kindOf(user) === 'module' && !isRunByCode(path);
  }

  /** The uses of a symbol, or of its declaration, by other code. */
  function usesOf(node: NodeId) {
    const uses: { from: NodeId; relation: Relation; line: number; how: How; onObject: boolean }[] = [];
    for (const half of [node, ...hierarchy.twinsOf(node)]) {
      graph.visitEdgesTo(half, (from, relation, receiver, line) => {
        const how = relation === 'annotates' && TYPES.has(graph.kindOf(node)) ? HOW.types : BY_RELATION[relation];
        if (how !== undefined && from !== node && !onlyDeploys(from))
          uses.push({ from, relation, line, how, onObject: receiver >= 0 });
      });
    }
    return uses;
  }

  /** The outermost function around a wrapper, if that is used as a decorator. */
  function decoratorOf(node: NodeId): NodeId | undefined {
    const wrappers = signsIn(graph, graph.fileIndexOf(node), 'wrapper');
    if (!wrappers.some(({ symbol }) => symbol === graph.symbol(node).name)) return undefined;
    let outer = node;
    while (graph.outerOf(outer) >= 0 && FUNCTIONS.has(graph.kindOf(graph.outerOf(outer)))) outer = graph.outerOf(outer);
    return outer !== node && graph.hasRelation(outer, 'decorates') ? outer : undefined;
  }

  function addSymbol(add: Add, node: NodeId): void {
    if (graph.kindOf(node) === 'module') return add(loadOf(graph, graph.fileIndexOf(node)), HOW.encloses);
    const decorator = decoratorOf(node);
    // Decorating runs no wrapper. That is left to those who call what was decorated.
    if (decorator !== undefined) add(holdingOf(graph, decorator), HOW.encloses);
    const uses = usesOf(node).filter(({ relation }) => decorator === undefined || relation !== 'references');
    // What a framework makes, it also constructs.
    for (const { from, line, how } of uses)
      if (how === HOW.annotates && makesObjects(graph, from, line)) addHandOver(add, from, line, HOW.wired);
    const gate = unreplacedGate(graph, node);
    const addOnObject: Add = gate === undefined ? add : (to, how, line) => add(to, how, line, gate);
    for (const { from, relation, line, how, onObject } of uses)
      if (startsProgram(node, from)) addProgram(graph, add, graph.fileIndexOf(node));
      else addUse(onObject ? addOnObject : add, from, relation, line, how);
    if (graph.kindOf(node) === 'contract' || decorator !== undefined) return;
    addUnseen(graph, add, graph.symbol(node), addIndirectUses(add, node) || uses.length > 0);
  }

  function addHolding(add: Add, node: NodeId): void {
    const type = unreplacedGate(graph, node) === undefined ? undefined : hierarchy.ownerOf(node);
    if (type !== undefined) return addSymbol(withoutReplacers(graph, add, node, type), type);
    let held = addIndirectUses(add, node);
    for (const { from, line, how } of usesOf(node)) {
      if (how !== HOW.annotates) held = addHandOver(add, from, line, how) || held;
      else if (makesObjects(graph, from, line)) held = addHandOver(add, from, line, HOW.wired) || held;
      // A variable in an annotation is another name for a type, and holds no object.
      else held ||= graph.kindOf(node) === 'variable';
    }
    addUnseen(graph, add, graph.symbol(node), held, true);
  }

  function addLoading(add: Add, file: number): void {
    const { path, status } = at(graph.files, file);
    addLoaders(graph, add, file);
    addOffers(graph, add, file);
    addFeatureLoads(graph, add, file);
    if (hasOwnTests(graph, file)) add(ownTestsOf(graph, file), HOW.encloses);
    // A string may name a module for another part of the program to load, as a view names its template.
    const module = graph.node(symbolId(path, MODULE));
    const namers = (module === undefined ? [] : graph.edgesTo(module)).filter(
      ({ from, relation }) => relation === 'references' || (relation === 'loads' && !onlyDeploys(from)),
    );
    for (const { from, relation, line } of namers)
      addHandOver(add, from, line, relation === 'loads' ? HOW.uses : HOW.imports);
    const isNamed = addStarters(graph, add, file) || namers.length > 0 || graph.importersOf(path).length > 0;
    // Nothing shows who uses a file that is not parsed.
    if (
      !isNamed &&
      status !== 'parsed' &&
      status !== 'partial' &&
      !isTestFile(graph, file) &&
      !isProse(path) &&
      !hasKnownLoader(graph, file)
    ) {
      addNeighbours(graph, add, file, HOW.discovered, 'project');
    }
  }

  function addVertex(add: Add, vertex: number): void {
    const group = vertex - neighboursOf(graph, 0);
    if (group >= 0) for (const test of testsOfGroup(graph, group)) add(loadOf(graph, test), HOW.uses);
    for (const test of vertex === silentTests(graph) ? testsWithoutRequests(graph) : []) {
      // Its unseen requests are also those of a test that imports it, but not of one that only holds its path.
      const isImported = graph.importersOf(at(graph.files, test).path).length > 0;
      add((isImported ? loadOf : ownTestsOf)(graph, test), HOW.uses);
    }
    if (vertex >= ownTestsOf(graph, 0)) return;
    const node = nodeOf(graph, vertex);
    if (node === undefined) return addLoading(add, vertex - loadOf(graph, 0));
    if (node === vertex) return addSymbol(add, node);
    if (vertex < nameOf(graph, 0)) return addHolding(add, node);
    if (vertex >= lookupsOf(graph, 0)) return addSharedMentions(graph, add, node, 'sure');
    if (vertex >= conditionOf(graph, 0)) return addCondition(graph, add, vertex, { addVertex, addUse });
    if (vertex >= askingOf(graph, 0)) return addSharedAsks(graph, add, node);
    if (vertex >= mentionsOf(graph, 0)) return addSharedMentions(graph, add, node, 'all');
    for (const { from, relation, line } of possibleUses(graph, node, 'wide')) {
      if (relation !== 'annotates') addUse(add, from, relation, line, HOW.uses);
    }
  }

  const isTopLevel = (vertex: number) =>
    vertex >= loadOf(graph, 0) || graph.kindOf(vertex % graph.nodeCount) === 'module';
  const isCalled = (vertex: number) => !isTopLevel(vertex) && isUsed(graph, vertex % graph.nodeCount);

  return (vertex, emit) => {
    const programs = new Set<number>();
    let own: { gate: number | undefined } | undefined;
    const add: Add = (next, how, line, given) => {
      let gate = given ?? (how.gated ? (own ??= { gate: gateOf(graph)(vertex) }).gate : undefined);
      const file = fileOf(graph, next);
      let to = next;
      let testCase = -1;
      if (line && file !== undefined) {
        if (isInProgram(graph, file, line)) {
          if (programs.size < programs.add(file).size)
            addProgram(graph, (next, by, where) => add(next, by, where, gate), file);
          return;
        }
        // What a test or a step inside other code does is its own affair, and no part of the code around it.
        const definitions = signsIn(graph, file, 'step').filter((sign) => holdsLine(sign, line));
        addScenarios(graph, add, definitions);
        if (definitions.length > 0 && graph.files[file]?.test !== 'test' && !isCalled(next)) return;
        // So is what a route's registration hands on, or its unnamed handler does.
        const routes =
          how.firstOnly || how === HOW.requested || how === HOW.mayRequest ? [] : routesAt(graph, file, line);
        if (how === HOW.handsOn ? routes.length > 0 : hasInlineHandler(graph, routes)) {
          addRequests(graph, (request, by, where) => add(request, by, where, gate), routes);
          if (isAlwaysLoaded(graph, file)) return;
          gate = silentTests(graph);
        }
        if (!how.firstOnly) gate ??= conditionAt(graph, file, line);
        testCase = casePositionAt(graph, file, line);
        if (testCase >= 0 && hasOwnTests(graph, file) && isTopLevel(next)) to = ownTestsOf(graph, file);
      }
      emit(to, how, gate, testCase);
    };
    addVertex(add, vertex);
  };
});
