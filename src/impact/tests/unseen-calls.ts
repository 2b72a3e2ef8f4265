import { derived } from '../../model/derived.ts';
import type { Graph, GraphSymbol, NodeId } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { isOpen } from '../graph/family.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { projectsOf } from '../graph/projects.ts';
import { familyOf, isUsed } from '../graph/unresolved.ts';
import { linkFallback, linkRegistered, linkUnused, madeByNameOf } from './found-by-name.ts';
import { type Add, How } from './link.ts';
import { linkSetUp } from './loading.ts';
import { testCasesOf } from './test-cases.ts';
import { holdingOf, loadOf } from './vertices.ts';

const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);

/** What libraries call on any object that they are handed: streams, serializers, mappings and logging filters. */
const PROTOCOLS = new Set(
  `read read1 readinto readline readlines write writelines seek tell flush close fileno readable writable seekable
  dump dumps load loads keys items filter toJSON toString valueOf then handleEvent`.split(/\s+/),
);

/** `visit_` in `visit_Name`, and `on` in `onClick`. */
const prefixOf = (name: string) => /^_*[a-zA-Z][a-z]*(?:_(?=\w)|(?=[A-Z]))/.exec(lastWord(name))?.[0];
/** These begin the names of accessors, which are many and often unused. */
const ACCESSOR = /^_*(?:get|set|is|has|with|to|as|add)_?$/i;
const LEAST_OF_A_FAMILY = 3;

/** For each file, the prefixes of unused members that are so many that their names must be computed. */
const familiesOf = derived((graph: Graph) => {
  const known = new Map<string, Set<string>>();
  const keyOf = (name: string) => `${name.includes('.')} ${prefixOf(name)}`;
  return ({ path, name }: GraphSymbol): boolean => {
    const prefix = prefixOf(name);
    if (prefix === undefined || ACCESSOR.test(prefix)) return false;
    let families = known.get(path);
    if (!families) {
      const unused = graph.nodesIn(path).filter((node) => !isUsed(graph, node));
      const groups = [
        ...Map.groupBy(
          unused.map((node) => graph.symbol(node).name),
          keyOf,
        ),
      ];
      families = new Set(
        groups.flatMap(([key, names]) => (new Set(names.map(lastWord)).size >= LEAST_OF_A_FAMILY ? key : [])),
      );
      known.set(path, families);
    }
    return families.has(keyOf(name));
  };
});

/** Whether whoever holds an object may run this member of it, with no use in the text. */
function runsUnasked(graph: Graph, member: GraphSymbol, owner: NodeId, used: boolean): boolean {
  if (member.implicit || PROTOCOLS.has(lastWord(member.name)) || isOpen(graph, owner)) return true;
  if (familiesOf(graph)(member)) return true;
  if (used) return false;
  // What is neither used nor offered to others is there to be found by its name.
  if (!member.exported) return true;
  // Templates, serializers and proxies read these by name.
  return (
    member.kind === 'field' || member.kind === 'property' || !!member.decorated || graph.kindOf(owner) === 'variable'
  );
}

/** A function put on an outside object, such as `socket.onmessage`, is handed on by the code around it. */
function linkAssigned(graph: Graph, add: Add, { node, path, line, endLine }: GraphSymbol): void {
  const around = graph.nodesIn(path).findLast((other) => {
    const outer = graph.symbol(other);
    return other !== node && outer.line <= line && endLine <= outer.endLine;
  });
  if (around !== undefined && familyOf(graph.file(path)?.language) === 'script') add(around, How.handsOn, line);
}

/** The compiler turns each JSX tag into a call of its runtime. */
function linkMarkup(graph: Graph, add: Add): void {
  graph.files.forEach(({ path }, file) => {
    if (/\.[jt]sx$/.test(path)) add(loadOf(graph, file), How.implicit, 0);
  });
}

/** A TypeScript class meets an interface by its shape, with no `implements`. These are the members it may stand for. */
export function structuralBasesOf(graph: Graph, method: NodeId): NodeId[] {
  const isScript = (node: NodeId) => familyOf(graph.files[graph.fileIndexOf(node)]?.language) === 'script';
  const hierarchy = hierarchyOf(graph);
  const isAbstract = (node: NodeId) => ['interface', 'type'].includes(graph.kindOf(hierarchy.ownerOf(node) ?? node));
  if (!isScript(method) || isAbstract(method) || hierarchy.basesOf(method).length > 0) return [];
  const meets = projectsOf(graph).meeting(graph.fileIndexOf(method));
  return graph
    .named(lastWord(graph.symbol(method).name))
    .filter((other) => isAbstract(other) && isScript(other) && meets(graph.fileIndexOf(other)));
}

/** The ways in which a symbol runs with no use of it in the text. `held`: it is a value that others may call. */
export function linkUnseen(graph: Graph, add: Add, symbol: GraphSymbol, used: boolean, held = false): void {
  const { node, line, kind } = symbol;
  const file = graph.fileIndexOf(node);
  const owner = symbol.name.includes('.') ? hierarchyOf(graph).ownerOf(node) : undefined;
  if (owner === undefined) {
    if (symbol.setup && graph.files[file]?.test) linkSetUp(graph, add, file);
    if (symbol.name.includes('.') && !used) linkAssigned(graph, add, symbol);
    else if (/(?:^|\/)jsx-(?:dev-)?runtime\.\w+$/.test(symbol.path)) linkMarkup(graph, add);
    if (symbol.name === '__getattr__') linkFallback(graph, add, symbol.path);
    else if (symbol.implicit) add(loadOf(graph, file), How.registered, line);
    else if (!used) linkUnused(graph, add, symbol, held);
  } else if (FUNCTIONS.has(graph.kindOf(owner))) add(owner, How.encloses, line);
  else if (
    (symbol.setup && (graph.files[file]?.test || isOpen(graph, owner))) ||
    testCasesOf(graph).at(file, line) >= 0
  )
    add(owner, How.setsUp, line);
  else if (kind === 'constructor' || (kind === 'class' && !used) || runsUnasked(graph, symbol, owner, used)) {
    if (kind === 'constructor') add(owner, How.uses, line);
    else add(holdingOf(graph, owner), How.implicit, line);
    if (!used && symbol.decorated && graph.symbol(owner).decorated) linkRegistered(graph, add, file);
    else if (madeByNameOf(graph)(owner)) add(loadOf(graph, file), How.registered, line);
  }
}
