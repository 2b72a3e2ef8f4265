import { isCommonMember } from '../../languages/common-members.ts';
import { conventionsOf, familyOf } from '../../languages/paths.ts';
import { remembered, rememberIn } from '../../model/derive/tables.ts';
import { derived } from '../../model/derived.ts';
import type { Graph, Listing, LooseEnd, NodeId } from '../../model/graph.ts';
import { sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { ancestorsOf, descendantsOf } from './family.ts';
import { hierarchyOf } from './hierarchy.ts';
import { projectsOf } from './projects.ts';

const familyAt = (graph: Graph, node: NodeId) => familyOf(graph.files[graph.fileIndexOf(node)]?.language);

/** Two words or more, such as `auth_flow`. One word, such as `get`, is too often a builtin's member. */
export const DISTINCTIVE = /[a-z\d]_[a-zA-Z]|[a-z\d][A-Z]/;
/** With more symbols of one name than this, an unresolved use is most likely another's. */
const MOST_NAMESAKES = 4;

/** Whether an unresolved use of this name is weak evidence for any one symbol. */
export const isVague = (graph: Graph, word: string): boolean =>
  isCommonMember(word) || graph.named(word).length > MOST_NAMESAKES;

/** The unresolved uses of a word, in the code that may run together with this file's. */
export const unresolvedFor = (graph: Graph, path: string, word: string): readonly LooseEnd[] =>
  graph.unresolvedNamed(word, projectsOf(graph).meeting(graph.fileIndex(path)));

export function isUsed(graph: Graph, node: NodeId): boolean {
  let used = false;
  graph.visitEdgesTo(node, (user, relation) => {
    used ||= user !== node && relation !== 'overrides' && relation !== 'defines';
  });
  return used;
}

const MEMBERS = new Set(['method', 'property', 'field', 'constructor']);

interface LooseEnds {
  wide: LooseEnd[];
  narrow: LooseEnd[];
  /** The types on which the narrow ones were sought. */
  sought: NodeId[];
  first: NodeId;
  vague: boolean;
}

/** The unresolved uses of each word that a symbol has, apart by whether the graph knows where they were sought. */
const looseEndsOf = remembered((graph: Graph) => {
  /** What decides the uses that a symbol may have. Nothing if it can have none. */
  function searchOf(node: NodeId) {
    const { name, kind, path, exported } = graph.symbol(node);
    const isMember = MEMBERS.has(kind);
    // A function inside a function is reached through its scope alone, which is always resolved.
    const owner = !isMember && name.includes('.') ? hierarchyOf(graph).ownerOf(node) : undefined;
    if (kind === 'module' || (owner !== undefined && ['function', 'method'].includes(graph.kindOf(owner))))
      return undefined;
    const [word, family] = [lastWord(name), familyAt(graph, node)];
    // What a module keeps to itself gets into an object only by a use. A script's names are members of the global object.
    const isHidden = () =>
      !exported && conventionsOf(graph.file(path)).plainObjects && graph.importsOf(path).length > 0;
    // An unknown object is seldom a module, so its members say little about a top-level name with other uses.
    const byObject =
      isMember || (!isCommonMember(word) && !isHidden() && (DISTINCTIVE.test(word) || !isUsed(graph, node)));
    const key = `${projectsOf(graph).of(graph.fileIndexOf(node))} ${family} ${isMember} ${byObject} ${word}`;
    return { key, word, family, isMember, byObject };
  }

  const shared = rememberIn(graph, (_key: string, first: NodeId): LooseEnds => {
    // Asked again, since `first` stands for the others only as long as its search stays the same.
    const { word, family, isMember, byObject } = sure(searchOf(first));
    const file = graph.fileIndexOf(first);
    const uses = graph.unresolvedNamed(word, projectsOf(graph).meeting(file)).filter((use) => {
      if (familyAt(graph, use.from) !== family) return false;
      if (use.owner !== undefined) return isMember === (graph.kindOf(use.owner) !== 'module');
      return isMember ? use.member || conventionsOf(graph.files[file]).bareCalls : !use.member || byObject;
    });
    const isNarrow = ({ owner }: LooseEnd) =>
      isMember && owner !== undefined && ['class', 'interface'].includes(graph.kindOf(owner));
    const [wide, narrow] = [uses.filter((use) => !isNarrow(use)), uses.filter(isNarrow)];
    const sought = [...new Set(narrow.flatMap((use) => use.owner ?? []))];
    return { wide, narrow, sought, first, vague: wide.length > 0 && isVague(graph, word) };
  });
  const byNode = rememberIn(graph, (node: NodeId) => {
    const search = searchOf(node);
    return search && shared(search.key, node);
  });
  return (node: NodeId): LooseEnds | undefined => (graph.mayHaveLooseEnds(node) ? byNode(node) : undefined);
});

const forwardersOf = derived(({ files }: Listing) => [
  ...new Set(files.flatMap((file) => conventionsOf(file).forwarders ?? [])),
]);

/** Whether a member that is missing in `sought` can turn out to be one of `type`. */
const mayBeBothOf = remembered((graph: Graph) => {
  const hasForwarder = (type: NodeId) =>
    forwardersOf(graph.listing).some((word) => graph.node(`${graph.symbol(type).id}.${word}`) !== undefined);
  const factsOf = rememberIn(graph, (type: NodeId) => {
    const forwards = graph.kindOf(type) === 'interface' || [type, ...ancestorsOf(graph, type)].some(hasForwarder);
    // The types that share an object with it: its family, and all that those extend.
    const kin = new Set([type, ...descendantsOf(graph, type)]);
    for (const node of kin) graph.visitEdgesFrom(node, (base, relation) => relation === 'inherits' && kin.add(base));
    return { kin, forwards };
  });
  return (sought: NodeId, type: NodeId) => {
    const { forwards, kin } = factsOf(sought);
    return forwards || graph.kindOf(type) !== 'class' || kin.has(type);
  };
});

/**
 * One of the symbols that share their `wide` uses with this one, always the same, and whether their name `isVague`.
 * Nothing if there are no such uses.
 */
export function namesakesOf(graph: Graph, node: NodeId): { first: NodeId; vague: boolean } | undefined {
  const ends = looseEndsOf(graph)(node);
  return ends && ends.wide.length > 0 ? ends : undefined;
}

/**
 * The unresolved uses that may be of this symbol: they have its name, and nothing known rules it out. The `wide` ones
 * may be of any namesake. The `narrow` ones are on a known type that lacks the member, so a subtype must bring it.
 */
export function possibleUses(graph: Graph, node: NodeId, only?: 'wide' | 'narrow'): LooseEnd[] {
  const ends = looseEndsOf(graph)(node);
  if (!ends) return [];
  const { wide, narrow, sought } = ends;
  if (only === 'wide') return wide;
  const type = narrow.length > 0 ? hierarchyOf(graph).ownerOf(node) : undefined;
  const mayBeBoth = mayBeBothOf(graph);
  const owners = new Set(sought.filter((owner) => type === undefined || mayBeBoth(owner, type)));
  const fitting = owners.size > 0 ? narrow.filter(({ owner = -1 }) => owners.has(owner)) : [];
  return only ? fitting : [...wide, ...fitting];
}

/** Those of `possibleUses` that are worth listing as `guessed`: the name is distinctive, and only this member has it. */
export function guessedUses(graph: Graph, node: NodeId): LooseEnd[] {
  const { name, kind } = graph.symbol(node);
  const word = lastWord(name);
  if (kind !== 'method' || !DISTINCTIVE.test(word) || graph.unresolvedNamed(word).length === 0) return [];
  const hierarchy = hierarchyOf(graph);
  const roots = [node, ...hierarchy.twinsOf(node), ...hierarchy.basesOf(node)];
  const related = new Set([...roots, ...roots.flatMap((root) => hierarchy.overridersOf(root))]);
  if (!graph.named(word).every((namesake) => related.has(namesake))) return [];
  return possibleUses(graph, node).filter((use) => use.member && use.owner === undefined && use.relation === 'calls');
}
