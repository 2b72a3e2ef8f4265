import { setImmediate as pause } from 'node:timers/promises';
import { compareOutlines } from '../../diff/compare-outlines.ts';
import { headersOf } from '../../diff/diff-size.ts';
import { locateHunks } from '../../diff/locate-hunks.ts';
import { parseDiff } from '../../diff/parse-diff.ts';
import { breaksOff, type FileEdit, linesOf, loosened } from '../../diff/patch.ts';
import { joinRenames, wordsIn } from '../../diff/renames.ts';
import { type Versions, versionsOf } from '../../diff/versions.ts';
import { languageOf } from '../../languages/paths.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import { EMPTY_OUTLINE } from '../../model/outline.ts';
import type { Repository } from '../../model/repository.ts';
import { keepHeapSmall } from '../../model/small-heap.ts';
import { sure } from '../../model/sure.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { groupPatches } from './file-edit.ts';
import { type FileReading, namedEdits, type SymbolEdit, type Texts } from './reading.ts';

/** Files whose text is in memory at once. Other requests get a turn between batches. */
const BATCH = 25;
/** The trees of more files than this leave hundreds of megabytes of garbage. */
const MANY_FILES = 200;
/** Longer text is not parsed, as in the index. */
const MOST_CHARACTERS = 2_000_000;
const KIND = { added: 'added', deleted: 'removed', renamed: 'renamed', modified: 'body' } as const;

function statusOf({ oldPath, newPath }: FileEdit): FileReading['status'] {
  if (oldPath === undefined) return 'added';
  if (newPath === undefined) return 'deleted';
  return oldPath === newPath ? 'modified' : 'renamed';
}

/** A file known only by its names, as if all of it had changed. */
function outsideOf(graph: Graph, edit: FileEdit): FileReading {
  const { oldPath, newPath } = edit;
  const path = [newPath, oldPath].find((name) => name !== undefined && graph.file(name)) ?? sure(newPath ?? oldPath);
  const status = statusOf(edit);
  const module: SymbolEdit = {
    kind: KIND[status],
    path: oldPath ?? path,
    name: MODULE,
    to: status === 'renamed' ? { path: newPath ?? path, name: MODULE } : undefined,
    node: graph.node(symbolId(path, MODULE)),
  };
  return { path, oldPath, newPath, status, nodes: [], lines: linesOf(edit.patches), symbols: [module], whole: true };
}

function textsOf({ oldPath, newPath }: FileEdit, { before, after, indexed, kept }: Versions): Texts {
  const joined = (path: string | undefined, lines: string[]) => path && `${lines.join('\n')}\n`;
  return { before: joined(oldPath, before), after: joined(newPath, after), indexed, kept };
}

async function outlineOf(path: string | undefined, text: string | undefined) {
  if (path === undefined || text === undefined) return EMPTY_OUTLINE;
  const { outline } = await import('../../extract/outline.ts');
  const found = text.length > MOST_CHARACTERS ? undefined : await outline(path, text);
  return found?.status === 'failed' ? undefined : found;
}

async function readEdit(
  graph: Graph,
  edit: FileEdit,
  texts: ReadonlyMap<string, string>,
  words: Map<SymbolEdit, Set<string>>,
): Promise<FileReading> {
  const file = outsideOf(graph, edit);
  if (edit.patches.some((patch) => breaksOff(patch, texts.get(file.path) ?? ''))) file.truncated = true;
  const status = graph.file(file.path)?.status ?? (languageOf(file.path) ? 'parsed' : 'text');
  const exact = versionsOf(edit, texts);
  const versions = exact ?? versionsOf({ ...edit, patches: edit.patches.map(loosened) }, texts);
  if (versions) file.texts = textsOf(edit, versions);
  if (status !== 'parsed' && status !== 'partial') {
    if (!file.texts) return file;
    const { contractsIn } = await import('../../extract/outline.ts');
    const read = (path?: string, text?: string) => (path && text ? contractsIn(path, text, status) : undefined);
    const [before, after] = [read(edit.oldPath, file.texts.before), read(edit.newPath, file.texts.after)];
    return { ...file, contractFacts: { before, after } };
  }
  if (!versions) {
    const located = locateHunks(graph, file.path, texts.get(file.path) ?? '', edit.patches);
    const inside = file.status === 'deleted' ? graph.nodesIn(file.path) : located;
    const symbols = namedEdits(graph, inside).filter(({ name }) => name !== MODULE);
    if (file.status === 'modified')
      file.symbols = namedEdits(graph, located.length > 0 ? located : graph.nodesIn(file.path));
    else file.symbols.push(...symbols);
    if (file.symbols.length === 0) file.symbols = [{ kind: 'unknown', path: file.path, name: MODULE }];
    return { ...file, nodes: inside, mismatch: true };
  }

  const before = await outlineOf(edit.oldPath, file.texts?.before);
  const after = await outlineOf(edit.newPath, file.texts?.after);
  if (!before || !after) return file;
  const { indexed, kept } = versions;
  const path = (indexed === 'before' ? edit.oldPath : edit.newPath) ?? file.path;
  const compared = compareOutlines(edit, before, after, versions);
  const trusted = before.status === after.status || file.status === 'added' || file.status === 'deleted';
  for (const symbol of compared.symbols) {
    if (symbol[indexed]) symbol.node = graph.node(symbolId(path, symbol.name));
    // A syntax error hides symbols, which would look like their removal.
    if (!trusted) symbol.kind = 'unknown';
    else if (symbol.kind === 'removed' && symbol.before) words.set(symbol, wordsIn(versions.before, symbol.before));
    else if (symbol.kind === 'added' && symbol.after) words.set(symbol, wordsIn(versions.after, symbol.after));
  }
  const inner = compared.symbols.filter(({ name }) => name !== MODULE);
  const symbols = file.status === 'renamed' ? [...file.symbols, ...inner] : compared.symbols;
  if (symbols.length === 0)
    symbols.push({ kind: 'comment', path, name: MODULE, node: graph.node(symbolId(path, MODULE)) });
  return {
    ...file,
    path,
    symbols,
    nodes: symbols.flatMap(({ node }) => node ?? []),
    ...(trusted && { contractFacts: { before: before.contracts, after: after.contracts } }),
    comparison: { indexed, kept, before: { symbols: before.symbols, imports: before.imports }, after },
    whole: !exact || before.status !== 'parsed' || after.status !== 'parsed',
    mismatch: !exact,
    onlyImports: compared.onlyImports && file.status === 'modified',
  };
}

export const readDiff = (repository: Repository, diff: string): Promise<FileReading[]> =>
  readEdits(repository, groupPatches(repository.snapshot.graph, parseDiff(diff), repository.checkout?.root));

/** Maps patches onto symbols, by rebuilding the side that the index lacks and comparing the two. */
export async function readEdits(
  { snapshot, checkpoint }: Repository,
  edits: readonly FileEdit[],
): Promise<FileReading[]> {
  if (edits.length > MANY_FILES) keepHeapSmall();
  const files: FileReading[] = [];
  const words = new Map<SymbolEdit, Set<string>>();
  for (let start = 0; start < edits.length; start += BATCH) {
    if (start > 0) await (checkpoint ?? pause)();
    const batch = edits.slice(start, start + BATCH);
    const paths = batch.flatMap(({ oldPath, newPath }) => [oldPath ?? [], newPath ?? []].flat());
    const texts = await snapshot.texts(paths);
    for (const edit of batch) files.push(await readEdit(snapshot.graph, edit, texts, words));
  }
  joinRenames(files, words);
  return files;
}

/** Reads git's diff by its headers alone. Anything in its files may have changed. */
export async function readPathsOf({ snapshot: { graph }, checkout }: Repository, diff: string): Promise<FileReading[]> {
  return groupPatches(graph, parseDiff(headersOf(diff)), checkout?.root).map((edit) => {
    const { lines: _lines, ...file } = outsideOf(graph, edit);
    const inside = namedEdits(graph, graph.nodesIn(file.path)).filter(({ name }) => name !== MODULE);
    return { ...file, symbols: [...file.symbols, ...inside] };
  });
}
