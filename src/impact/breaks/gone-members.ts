import type { Confidence, NodeId, Relation } from '../../model/graph.ts';
import { lastWord, symbolId } from '../../model/symbol-id.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import { isUse } from '../graph/callers.ts';
import { untouchedUses } from './altered.ts';
import { ancestorsOf, descendantsOf, holderOf, memberOf } from './family.ts';
import { goneOf } from './gone.ts';
import { type Edits, type Site, verbOf } from './sites.ts';

/** Two words or more. One word, such as `get`, is too often a builtin's member to guess by. */
const DISTINCTIVE = /[a-z\d]_[a-zA-Z]|[a-z\d][A-Z]/;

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
  const inherited = ancestors.map(survivor).find((member) => member !== undefined);
  if (arrives) return [];
  if (inherited !== undefined) {
    const base = graph.symbol(inherited).name;
    const sites = [node ?? [], inherited]
      .flat()
      .flatMap((one) => untouchedUses(edits, edit, one, `, ${clause}; ${base} takes its place`));
    const promised = ancestors.every((owner) => graph.kindOf(owner) === 'interface' || survivor(owner) === undefined);
    const why = `must implement ${base}, but had it from ${edit.name}, ${clause}`;
    if (promised)
      sites.push({ from: type, line: graph.symbol(type).line, uses, why, confidence: 'exact', misfit: true });
    return sites;
  }

  const sites: Site[] = [];
  const add = (use: { from: NodeId; line: number; relation: Relation }, confidence: Confidence, misfit = true) => {
    if (edits.touches(use.from, use.line) && edits.usesAfter(use.from, use.line, [word])?.length === 0) return;
    sites.push({
      from: use.from,
      line: use.line,
      uses,
      why: `${verbOf(use.relation)} ${edit.name}, ${clause}`,
      confidence,
      misfit,
    });
  };
  const descendants = descendantsOf(graph, type);
  for (const edge of node === undefined ? [] : graph.edgesTo(node)) if (isUse(edge.relation)) add(edge, 'typed');
  const family = new Set([type, ...descendants]);
  const unique = DISTINCTIVE.test(word) && graph.named(word).every(leaves);
  for (const use of graph.unresolvedNamed(word)) {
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
