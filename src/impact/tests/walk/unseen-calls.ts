import { GUARDS } from '../../../languages/guards.ts';
import { conventionsOf } from '../../../languages/paths.ts';
import { remembered } from '../../../model/derive/tables.ts';
import type { Graph, GraphSymbol, NodeId } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { lastWord } from '../../../model/symbol-id.ts';
import { descendantsOf, isOpen } from '../../graph/family.ts';
import { hierarchyOf } from '../../graph/hierarchy.ts';
import { projectsOf } from '../../graph/projects.ts';
import { isUsed } from '../../graph/unresolved.ts';
import { addFallback, addModuleHolders, addRegistered, addUnused, isMadeByName } from './found-by-name.ts';
import { type Add, HOW } from './how.ts';
import { addMentions } from './mentioned.ts';
import { holdsLine, makesObjects, signsIn } from './places.ts';
import { addRequests, routesServedBy } from './routes.ts';
import { caseAt } from './test-cases.ts';
import { holdingOf, loadOf, silentTests } from './vertices.ts';
import { addOffers, addScenarios, isHook } from './wiring.ts';

const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);

/** What libraries of any language call on a stream or a value that they are handed. */
const PROTOCOLS = /^(?:read|write|flush|close|toString)$/;

const conventionsAt = (graph: Graph, node: NodeId) => conventionsOf(at(graph.files, graph.fileIndexOf(node)));

/** `visit_` in `visit_Name`, and `on` in `onClick`. */
const prefixOf = (name: string) => /^_*[a-zA-Z][a-z]*(?:_(?=\w)|(?=[A-Z]))/.exec(lastWord(name))?.[0];
/** These begin the names of accessors, which are many and often unused. */
const ACCESSOR = /^_*(?:get|set|is|has|with|to|as|add)_?$/i;
const LEAST_OF_A_FAMILY = 3;

const familyKeyOf = (name: string) => `${name.includes('.')} ${prefixOf(name)}`;

/** The prefixes of a file's unused members that are so many that their names must be computed. */
const familiesIn = remembered((graph, path: string) => {
  const unused = graph.nodesIn(path).flatMap((node) => (isUsed(graph, node) ? [] : graph.symbol(node).name));
  const groups = [...Map.groupBy(unused, familyKeyOf)];
  return new Set(groups.flatMap(([key, names]) => (new Set(names.map(lastWord)).size >= LEAST_OF_A_FAMILY ? key : [])));
});

function isOfFamily(graph: Graph, { path, name }: GraphSymbol): boolean {
  const prefix = prefixOf(name);
  return prefix !== undefined && !ACCESSOR.test(prefix) && familiesIn(graph, path).has(familyKeyOf(name));
}

/** The outermost decorator gets the function last. One of the repository's own functions is followed by its uses instead. */
const isRegistered = (graph: Graph, { node, name, line, decorated }: GraphSymbol): boolean =>
  !!decorated &&
  !signsIn(graph, graph.fileIndexOf(node), 'wraps').some(({ symbol }) => symbol === name) &&
  !graph
    .edgesFrom(node)
    .some((edge) => edge.relation === 'decorates' && edge.line === line && graph.kindOf(edge.to) === 'function');

/** Whether a function has one decorator, which puts a wrapper in its place and leaves no mark for others to find. */
function isOnlyWrapped(graph: Graph, { node, line }: GraphSymbol): boolean {
  const [first, second] = graph.edgesFrom(node).filter(({ relation }) => relation === 'decorates');
  if (!first || second || first.line !== line || graph.kindOf(first.to) !== 'function') return false;
  const decorator = graph.symbol(first.to);
  const marks = graph.topicOf(GUARDS, decorator.path)?.writes.some(([, where]) => holdsLine(decorator, where));
  return (
    !marks && signsIn(graph, graph.fileIndexOf(first.to), 'wrapper').some((sign) => holdsLine(decorator, sign.line))
  );
}

/** A decorator of the repository may keep what it gets in a variable of its own file. */
function addRegistries(graph: Graph, add: Add, node: NodeId): void {
  for (const { to: decorator, relation } of graph.edgesFrom(node)) {
    if (relation !== 'decorates' || graph.kindOf(decorator) !== 'function') continue;
    const { path, name } = graph.symbol(decorator);
    const parts = graph.nodesIn(path).filter((part) => `${graph.symbol(part).name}.`.startsWith(`${name}.`));
    for (const edge of parts.flatMap((part) => graph.edgesFrom(part))) {
      const isOwnVariable =
        graph.kindOf(edge.to) === 'variable' && graph.fileIndexOf(edge.to) === graph.fileIndexOf(decorator);
      if (!isOwnVariable || edge.relation === 'annotates') continue;
      for (const { from, line } of graph.edgesTo(edge.to)) if (!parts.includes(from)) add(from, HOW.registered, line);
    }
  }
}

/** To the code that defines a class: the function around it, or the loading of its file. */
function addDefinition(graph: Graph, add: Add, type: NodeId): void {
  const around = graph.outerOf(type);
  add(around < 0 ? loadOf(graph, graph.fileIndexOf(type)) : around, HOW.implicit, graph.symbol(type).line);
}

/** From a handler to whoever holds what its decorator has registered it with: its class, or a router. */
function addApplication(graph: Graph, add: Add, { node, line }: GraphSymbol, owner: NodeId | undefined): void {
  const routers = graph.edgesFrom(node).filter((edge) => edge.line === line && graph.kindOf(edge.to) === 'variable');
  if (owner !== undefined) add(FUNCTIONS.has(graph.kindOf(owner)) ? owner : holdingOf(graph, owner), HOW.registered);
  else if (routers.length === 0) addRegistered(graph, add, graph.fileIndexOf(node));
  for (const { to } of routers) add(holdingOf(graph, to), HOW.registered);
}

/** Whether whoever holds an object may run this member of it, with no use in the text. */
function runsUnasked(graph: Graph, member: GraphSymbol, owner: NodeId, used: boolean): boolean {
  const word = lastWord(member.name);
  if (member.implicit || PROTOCOLS.test(word) || conventionsAt(graph, owner).protocols?.test(word)) return true;
  if (isHook(graph, owner, member) || isOfFamily(graph, member) || isRegistered(graph, member)) return true;
  const isAccessor = member.kind === 'field' || member.kind === 'property' || ACCESSOR.test(prefixOf(word) ?? '');
  if (
    isAccessor &&
    graph.edgesTo(owner).some(({ from, relation, line }) => relation === 'annotates' && makesObjects(graph, from, line))
  )
    return true;
  if (used) return false;
  if (
    signsIn(graph, graph.fileIndexOf(owner), 'lookup').some(({ symbol }) =>
      symbol.startsWith(`${graph.symbol(owner).name}.`),
    )
  )
    return true;
  // What is neither used nor offered to others is there to be found by its name.
  if (!member.exported) return true;
  // Templates, serializers and proxies read these by name.
  return (
    member.kind === 'field' ||
    member.kind === 'property' ||
    (!!member.decorated && !isOnlyWrapped(graph, member)) ||
    graph.kindOf(owner) === 'variable'
  );
}

/** A function put on an outside object, such as `socket.onmessage`, is handed on by the code around it. */
function addAssigned(graph: Graph, add: Add, { node, path, line, endLine }: GraphSymbol): void {
  const around = graph.nodesIn(path).findLast((other) => {
    const outer = graph.symbol(other);
    return other !== node && outer.line <= line && endLine <= outer.endLine;
  });
  if (around !== undefined && conventionsAt(graph, node).plainObjects) add(around, HOW.handsOn, line);
}

/** Where a class meets an interface by its shape alone, these are the members that a method may stand for. */
export function structuralBasesOf(graph: Graph, method: NodeId): NodeId[] {
  const byName = (node: NodeId) => conventionsAt(graph, node).unnamedInterfaces === 'by name';
  const hierarchy = hierarchyOf(graph);
  const isAbstract = (node: NodeId) => ['interface', 'type'].includes(graph.kindOf(hierarchy.ownerOf(node) ?? node));
  if (!byName(method) || isAbstract(method) || hierarchy.basesOf(method).length > 0) return [];
  const meets = projectsOf(graph).meeting(graph.fileIndexOf(method));
  return graph
    .named(lastWord(graph.symbol(method).name))
    .filter((other) => isAbstract(other) && byName(other) && meets(graph.fileIndexOf(other)));
}

/** The ways in which a symbol runs with no use of it in the text. `held`: it is a value that others may call. */
export function addUnseen(graph: Graph, add: Add, symbol: GraphSymbol, used: boolean, held = false): void {
  const { node, line, kind } = symbol;
  const file = graph.fileIndexOf(node);
  const owner = symbol.name.includes('.') ? hierarchyOf(graph).ownerOf(node) : undefined;
  const isTest = caseAt(graph, file, line) !== undefined;
  const routes = routesServedBy(graph, node);
  if (!isTest && routes.length === 0 && (owner === undefined || !FUNCTIONS.has(graph.kindOf(owner))))
    addMentions(graph, add, symbol, used);
  const steps = signsIn(graph, file, 'step').filter((sign) => sign.symbol === symbol.name);
  addScenarios(graph, add, steps);
  if (addOffers(graph, add, file, symbol) || steps.length > 0) return;
  addRequests(graph, add, routes);
  if (routes.some(({ at: place }) => place.path === symbol.path && holdsLine(symbol, place.line))) {
    return addApplication(graph, (to, how, where) => add(to, how, where, silentTests(graph)), symbol, owner);
  }
  if (routes.length > 0) return;
  if (symbol.decorated) addRegistries(graph, add, node);
  if (owner === undefined) {
    if (symbol.exported && !isTest) addModuleHolders(graph, add, symbol, used);
    const { runtime, moduleFallback } = conventionsAt(graph, node);
    if (symbol.setup && graph.files[file]?.test) add(loadOf(graph, file), HOW.setsUp);
    if (symbol.name.includes('.') && !used) addAssigned(graph, add, symbol);
    else if (runtime?.module.test(symbol.path)) {
      graph.files.forEach(({ path }, user) => runtime.users.test(path) && add(loadOf(graph, user), HOW.implicit));
    }
    if (symbol.name === moduleFallback) addFallback(graph, add, symbol.path);
    else if (symbol.implicit) add(loadOf(graph, file), HOW.registered, line);
    else if (!used) addUnused(graph, add, symbol, held);
    else if (kind === 'function' && !graph.hasRelation(node, 'fixture') && isRegistered(graph, symbol))
      addRegistered(graph, add, file);
  } else if (FUNCTIONS.has(graph.kindOf(owner))) add(owner, HOW.encloses, line);
  else if ((symbol.setup && (graph.files[file]?.test || isOpen(graph, owner))) || isTest) add(owner, HOW.setsUp, line);
  else if (conventionsAt(graph, node).heirHook === lastWord(symbol.name)) {
    for (const heir of descendantsOf(graph, owner)) addDefinition(graph, add, heir);
  } else if (kind === 'constructor' || (kind === 'class' && !used) || runsUnasked(graph, symbol, owner, used)) {
    if (kind === 'constructor') add(owner, HOW.uses, line);
    else add(holdingOf(graph, owner), HOW.implicit, line);
    const isWired = signsIn(graph, file, 'offer').length > 0;
    if (!used && !isWired && symbol.decorated && graph.symbol(owner).decorated) addRegistered(graph, add, file);
    else if (isMadeByName(graph, owner)) add(loadOf(graph, file), HOW.registered, line);
  }
}
