import type { Confidence, Edge, NodeId, Relation } from '../../model/graph.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { isUse } from '../graph/callers.ts';
import { hierarchyOf } from '../graph/hierarchy.ts';
import { DISTINCTIVE, unresolvedFor } from '../graph/unresolved.ts';
import { untouchedUses } from './altered.ts';
import { ancestorsOf, descendantsOf, holderOf, isOpen, memberOf } from '../graph/family.ts';
import { goneOf } from './gone.ts';
import { type Edits, type Site, verbOf } from './sites.ts';

/** The Go interfaces that ask for this method, and whose other methods the type has. No line says that it meets them. */
function interfacesMet({ graph }: Edits, type: NodeId, word: string): NodeId[] {
  const hierarchy = hierarchyOf(graph);
  return graph.named(word).flatMap((member) => {
    const owner = hierarchy.ownerOf(member);
    if (owner === undefined || graph.kindOf(owner) !== 'interface') return [];
    const { path } = graph.symbol(owner);
    const others = graph.nodesIn(path).filter((other) => other !== member && hierarchy.ownerOf(other) === owner);
    const has = (other: NodeId) =>
      [type, ...ancestorsOf(graph, type)].some(
        (one) => memberOf(graph, one, lastWord(graph.symbol(other).name)) !== undefined,
      );
    return path.endsWith('.go') && others.every(has) ? owner : [];
  });
}

/** The uses that a removed or renamed member leaves behind. */
export function goneMemberBreaks(edits: Edits, file: FileReading, edit: SymbolEdit): Site[] {
  const { graph } = edits;
  const word = lastWord(edit.name);
  const type = holderOf(graph, file, edit.name);
  if (type === undefined) return [];
  const node = file.comparison?.indexed === 'before' ? edit.node : undefined;
  const { clause } = goneOf(file, edit);
  const uses = symbolId(edit.path, edit.name);
  const namesakes = edits.named(word);
  const leaves = (member: NodeId) =>
    namesakes.some(
      (other) =>
        other.node === member &&
        (other.kind === 'removed' || other.kind === 'renamed') &&
        graph.symbol(member).id === symbolId(other.path, other.name),
    );
  const survivor = (owner: NodeId) => {
    const member = memberOf(graph, owner, word);
    return member === undefined || leaves(member) ? undefined : member;
  };

  if (edit.before?.kind === 'constructor') {
    return untouchedUses(edits, edit, type, `, ${clause}`).filter(({ why }) => why.startsWith(verbOf('constructs')));
  }
  const ancestors = ancestorsOf(graph, type);
  const arrives = namesakes.some((other) => {
    const place = other.kind === 'added' ? other : other.to;
    const owners = [type, ...ancestors].map((owner) => graph.symbol(owner));
    return owners.some(
      ({ path, name }) => place?.name === `${name}.${word}` && (place.path === path || name === owners[0]?.name),
    );
  });
  if (arrives) return [];
  const inherited = ancestors.flatMap((owner) => survivor(owner) ?? []);
  const heir = inherited.find((member) => !edits.promises.has(member) || graph.kindOf(type) === 'interface');
  const [promise] = inherited;
  const descendants = descendantsOf(graph, type);
  const family = new Set([type, ...descendants]);
  if (heir !== undefined) {
    const base = graph.symbol(heir).name;
    const hierarchy = hierarchyOf(graph);
    // With the index after the change, the uses of the lost member are among those of its heir.
    const mayLandHere = ({ receiver }: Edge) =>
      receiver === undefined
        ? node === undefined
        : family.has(receiver) || ancestors.includes(receiver) || receiver === hierarchy.ownerOf(heir);
    return [...(node === undefined ? [] : graph.edgesTo(node)), ...graph.edgesTo(heir).filter(mayLandHere)]
      .filter(({ from, line, relation }) => isUse(relation) && from !== node && !edits.touches(from, line))
      .map(({ from, line, relation, confidence }) => {
        const why = `${verbOf(relation)} ${edit.name}, ${clause}; ${base} takes its place`;
        return { from, line, uses, why, confidence, misfit: false };
      });
  }

  const sites: Site[] = [];
  const overrode = edit.before?.implicit === true || (edit.passedOn === true && isOpen(graph, type));
  const doubt = overrode ? "; an outside base type's may take its place" : '';
  const add = (use: { from: NodeId; line: number; relation: Relation }, confidence: Confidence, misfit = !overrode) => {
    if (edits.touches(use.from, use.line) && edits.usesAfter(use.from, use.line, [word])?.length === 0) return;
    sites.push({
      from: use.from,
      line: use.line,
      uses,
      why: `${verbOf(use.relation)} ${edit.name}, ${clause}${doubt}`,
      confidence,
      misfit,
    });
  };
  if (promise !== undefined) {
    const why = `must implement ${graph.symbol(promise).name}, but had it from ${edit.name}, ${clause}`;
    sites.push({ from: type, line: graph.symbol(type).line, uses, why, confidence: 'exact', misfit: true });
    for (const edge of node === undefined ? graph.edgesTo(promise) : []) {
      if (isUse(edge.relation) && (edge.receiver === undefined || family.has(edge.receiver))) add(edge, 'typed');
    }
  }
  const isConcreteGo = file.path.endsWith('.go') && graph.kindOf(type) !== 'interface';
  for (const met of isConcreteGo ? interfacesMet(edits, type, word) : []) {
    if (namesakes.some((other) => other.name === `${graph.symbol(met).name}.${word}`)) continue;
    const why = `no longer meets ${graph.symbol(met).name} without ${edit.name}, ${clause}`;
    sites.push({ from: type, line: graph.symbol(type).line, uses, why, confidence: 'dispatch', misfit: false });
  }
  for (const edge of node === undefined ? [] : graph.edgesTo(node)) if (isUse(edge.relation)) add(edge, 'typed');
  const unique = DISTINCTIVE.test(word) && graph.named(word).every(leaves);
  for (const use of unresolvedFor(graph, file.path, word)) {
    if (use.owner === undefined) {
      if (use.member && unique) add(use, 'guessed');
      else if (
        !use.member &&
        node === undefined &&
        edits.pathOf(use.from) === file.path &&
        !/\.(?:py|[cm]?[jt]sx?)$/.test(file.path)
      )
        add(use, 'typed');
    } else if (family.has(use.owner)) add(use, 'typed');
  }
  for (const member of descendants.map(survivor)) {
    if (member !== undefined)
      add({ from: member, line: graph.symbol(member).line, relation: 'overrides' }, 'exact', false);
  }
  return sites;
}
