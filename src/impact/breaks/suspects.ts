import { isGone } from '../../diff/symbol-edit.ts';
import { moduleWordOf } from '../../languages/stems.ts';
import { IMPORTED_WORDS } from '../../model/facts.ts';
import { MODULE, type NodeId } from '../../model/graph.ts';
import { bindingsOf } from '../../model/outline.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { FileReading } from '../change/reading.ts';
import { descendantsOf, holderOf, inheritedAs, usersAround } from '../graph/family.ts';
import { type Edits, judgedIn } from './edits.ts';

/** Each reads every text in the store. */
const MOST_SEARCHES = 30;
/** If more files spell a lost field's name, only those near its type are resolved again. */
const FEW_FILES = 40;

/** The symbols whose name other code can no longer reach at its old place. */
export const lostIn = (file: FileReading) =>
  judgedIn(file).filter(
    (edit) => edit.name !== MODULE && (isGone(edit) || (edit.before?.exported && edit.after?.exported === false)),
  );

/** The names that a file imported, and so may have handed on, and imports no more. `*` stands for any. */
export function droppedBy({ comparison }: FileReading): string[] {
  if (!comparison) return [];
  const still = bindingsOf(comparison.after);
  return [...bindingsOf(comparison.before)].flatMap(([key, { local }]) => (still.has(key) || !local ? [] : local));
}

/** The files that may take one of these names from a file, or from another that hands it on. */
function takersOf({ graph }: Edits, path: string, words: ReadonlySet<string>): Set<string> {
  const [carriers, takers] = [new Set([path]), new Set<string>()];
  for (const carrier of carriers) {
    for (const { importer, names, reExport } of graph.importersOf(carrier)) {
      const named = names.some(({ name, to }) => words.has(name) || name === '*' || to === undefined);
      if (named || words.has('*')) takers.add(importer);
      if (named || (reExport && names.length === 0)) carriers.add(importer);
    }
  }
  return takers;
}

/** The files in which the change may have left a name or an import without its target, by their indexed paths. */
export async function suspectsOf(edits: Edits): Promise<string[]> {
  const { graph } = edits;
  const suspects = new Set<string>();
  const addUsers = (node: NodeId) => graph.visitEdgesTo(node, (user) => suspects.add(edits.pathOf(user)));
  const [words, imported] = [new Set<string>(), new Set<string>()];
  let searches = 0;
  for (const file of edits.files) {
    const { path, oldPath, newPath, comparison } = file;
    if (oldPath === undefined) continue;
    const [lost, dropped] = [lostIn(file), droppedBy(file)];
    const leaves = oldPath !== newPath;
    const names = (leaves ? (comparison?.before.symbols ?? []) : lost).map(({ name }) => name);
    if (leaves) {
      for (const node of graph.nodesIn(path)) addUsers(node);
      for (const { importer } of graph.importersOf(path)) suspects.add(importer);
      imported.add(moduleWordOf(oldPath));
      suspects.add(path);
    }
    for (const { name, node, before } of lost) {
      const holder = holderOf(graph, file, name);
      if (node !== undefined) addUsers(node);
      if (holder !== undefined) for (const heir of inheritedAs(graph, holder, lastWord(name))) addUsers(heir);
      // A keyword or a key that has lost its field leaves no trace in an index after the change.
      if (
        holder !== undefined &&
        before?.kind === 'field' &&
        comparison?.indexed === 'after' &&
        searches++ < MOST_SEARCHES
      ) {
        const near = usersAround(graph, [holder, ...descendantsOf(graph, holder)]);
        const spellers = await edits.snapshot.filesContaining(lastWord(name));
        const sources = spellers.filter((other) => graph.file(other)?.language);
        for (const other of sources) if (sources.length <= FEW_FILES || near.has(other)) suspects.add(other);
      }
    }
    const own = new Set([...names.map(lastWord), ...dropped]);
    for (const word of own) words.add(word);
    for (const name of names) imported.add(name);
    if (own.size > 0) for (const taker of takersOf(edits, path, own)) suspects.add(taker);
    for (const record of dropped.length > 0 ? graph.importsOf(path) : []) {
      // With the index before the change, `package.name` is an edge to the symbol behind the dropped import.
      const handedOn = record.names.flatMap(({ name, to }) => (to && own.has(name) ? (graph.node(to) ?? []) : []));
      if (graph.importersOf(path).length > 0) handedOn.forEach(addUsers);
    }
  }
  for (const word of words) {
    for (const { from, owner, member } of graph.unresolvedNamed(word))
      if (owner !== undefined || !member) suspects.add(edits.pathOf(from));
  }
  for (const [path, own] of imported.size > 0 ? graph.filesWith(IMPORTED_WORDS) : [])
    if (own.some((word) => imported.has(word))) suspects.add(path);

  const mentions = (text = '') => (text.match(/[\p{L}\d_$-]+/gu) ?? []).some((word) => imported.has(word));
  const uses = ({ comparison }: FileReading) => comparison?.after.uses.some(({ name }) => words.has(name));
  const changed = edits.files.filter((file) => suspects.has(file.path) || uses(file) || mentions(file.texts?.after));
  return [...[...suspects].filter((path) => !edits.file(path)).sort(), ...changed.map(({ path }) => path)];
}
