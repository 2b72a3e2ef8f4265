import { setImmediate as pause } from 'node:timers/promises';
import type { Outline } from '../../extract/outline.ts';
import { languageOf } from '../../languages/paths.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import type { Repository } from '../../model/repository.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { compareOutlines } from './compare-outlines.ts';
import { headersOf } from '../../diff/diff-size.ts';
import { exportListsIn } from './export-lists.ts';
import { type FileEdit, groupPatches } from './file-edit.ts';
import { locateHunks } from './locate-hunks.ts';
import { namedEdits } from './named-edits.ts';
import { parseDiff } from '../../diff/parse-diff.ts';
import { linesOf, loosened } from '../../diff/patch.ts';
import type { FileReading, SymbolEdit } from './reading.ts';
import { joinRenames, wordsIn } from './renames.ts';
import { type Versions, versionsOf } from './versions.ts';

/** Files whose text is in memory at once. Other requests get a turn between batches. */
const BATCH = 25;
/** Longer text is not parsed, as in the index. */
const MOST_CHARACTERS = 2_000_000;
const ABSENT: Outline = { status: 'parsed', symbols: [], uses: [], imports: [] };
const KIND = { added: 'added', deleted: 'removed', renamed: 'renamed', modified: 'body' } as const;

function statusOf({ oldPath, newPath }: FileEdit): FileReading['status'] {
  if (oldPath === undefined) return 'added';
  if (newPath === undefined) return 'deleted';
  return oldPath === newPath ? 'modified' : 'renamed';
}

/** A file known only by its names, as if all of it had changed. */
function outsideOf(graph: Graph, edit: FileEdit): FileReading {
  const { oldPath, newPath } = edit;
  const path = [newPath, oldPath].find((name) => name !== undefined && graph.file(name)) ?? newPath ?? oldPath ?? '';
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

async function outlinesOf({ oldPath, newPath }: FileEdit, versions: Versions) {
  const { outline } = await import('../../extract/outline.ts');
  const of = async (path: string | undefined, lines: string[]) => {
    const text = `${lines.join('\n')}\n`;
    if (path === undefined) return ABSENT;
    const found = text.length > MOST_CHARACTERS ? undefined : await outline(path, text);
    return found?.status === 'failed' ? undefined : found;
  };
  const [before, after] = [await of(oldPath, versions.before), await of(newPath, versions.after)];
  return before && after && { before, after };
}

async function readEdit(
  graph: Graph,
  edit: FileEdit,
  texts: ReadonlyMap<string, string>,
  words: Map<SymbolEdit, Set<string>>,
): Promise<FileReading> {
  const file = outsideOf(graph, edit);
  const status = graph.file(file.path)?.status ?? (languageOf(file.path) ? 'parsed' : 'text');
  if (status !== 'parsed' && status !== 'partial') return file;

  const exact = versionsOf(edit, texts);
  const versions = exact ?? versionsOf({ ...edit, patches: edit.patches.map(loosened) }, texts);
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

  const outlines = await outlinesOf(edit, versions);
  if (!outlines) return file;
  const { before, after } = outlines;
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
  const [was, now] = [exportListsIn(versions.before), exportListsIn(versions.after)];
  const listed = new Map([...(indexed === 'before' ? was : now)].filter(([name]) => was.has(name) && now.has(name)));
  const lostText = indexed === 'after' && edit.oldPath !== edit.newPath ? versions.before.join('\n') : undefined;
  return {
    ...file,
    path,
    symbols,
    nodes: symbols.flatMap(({ node }) => node ?? []),
    comparison: {
      indexed,
      kept,
      before: { symbols: before.symbols, imports: before.imports },
      after,
      listed,
      lostText,
    },
    whole: !exact || before.status !== 'parsed' || after.status !== 'parsed',
    mismatch: !exact,
    onlyImports: compared.onlyImports && file.status === 'modified',
  };
}

/** Maps a diff onto symbols, by rebuilding the side that the index lacks and comparing the two. */
export async function readDiff({ snapshot, checkout }: Repository, diff: string): Promise<FileReading[]> {
  const edits = groupPatches(snapshot.graph, parseDiff(diff), checkout?.root);
  const files: FileReading[] = [];
  const words = new Map<SymbolEdit, Set<string>>();
  for (let start = 0; start < edits.length; start += BATCH) {
    if (start > 0) await pause();
    const batch = edits.slice(start, start + BATCH);
    const paths = batch.flatMap(({ oldPath, newPath }) => [oldPath ?? [], newPath ?? []].flat());
    const texts = await snapshot.texts([...new Set(paths)].filter((path) => languageOf(path)));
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
