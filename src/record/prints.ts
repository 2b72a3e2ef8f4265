// Tells what has changed since a recording, with no checkout at hand.
import { hash } from 'node:crypto';
import type { Graph, NodeId, SymbolId } from '../model/graph.ts';
import type { Recording } from '../model/recording.ts';
import type { Snapshot } from '../model/repository.ts';
import { symbolId } from '../model/symbol-id.ts';

export type FilePrint = Recording['code'][number];

const FILES_AT_ONCE = 200;
const PRINT = /.{5}/g;
const printOf = (text: string) => hash('sha1', text, 'base64url').slice(0, 5);

/** The kinds of change to a symbol, as keys of a recording. A use is of a symbol's id, or of an unresolved word. */
export const CHANGE = {
  edited: (id: SymbolId) => id,
  added: (id: SymbolId) => `${id}\n`,
  gainedUse: (id: SymbolId, used: string) => `${id}\n${printOf(used)}`,
};

export function changesBetween(before: FilePrint | undefined, { path, symbols }: FilePrint): string[] {
  const earlier = new Map(before?.symbols.map(([name, own, uses]) => [name, { own, uses }]));
  return symbols.flatMap(([name, own, uses]) => {
    const [id, old] = [symbolId(path, name), earlier.get(name)];
    if (!old) return [CHANGE.edited(id), CHANGE.added(id)];
    const known = new Set(old.uses.match(PRINT));
    const gained = (uses.match(PRINT) ?? []).filter((use) => !known.has(use)).map((use) => `${id}\n${use}`);
    return own === old.own ? gained : [CHANGE.edited(id), ...gained];
  });
}

/** A symbol may come to use others while its text stays the same: an import may have been redirected. */
function usesOf(graph: Graph, node: NodeId, words: readonly { name: string }[] = []): string {
  const used = new Set(words.map(({ name }) => name));
  graph.visitEdgesFrom(node, (other, relation) => relation !== 'annotates' && used.add(graph.symbol(other).id));
  return [...used].map(printOf).join('');
}

async function printFile(
  graph: Graph,
  path: string,
  fileHash: string,
  text: string | undefined,
  earlier: FilePrint | undefined,
): Promise<FilePrint> {
  const { outline } = await import('../extract/outline.ts');
  // Comments and layout change no hash of an outline.
  const read = text === undefined ? undefined : await outline(path, text);
  const kept = earlier?.hash === fileHash ? earlier.symbols : [];
  const own = new Map(
    read?.symbols.map(({ name, head, body }) => [name, printOf(head + body)]) ??
      kept.map(([name, print]) => [name, print]),
  );
  const unresolved = Map.groupBy(graph.unresolvedIn(path), ({ from }) => from);
  const symbols = graph.nodesIn(path).map((node): FilePrint['symbols'][number] => {
    const { name } = graph.symbol(node);
    return [name, own.get(name) ?? printOf(fileHash), usesOf(graph, node, unresolved.get(node))];
  });
  return { path, hash: fileHash, symbols };
}

/** Only the files whose text differs from that in `earlier` are parsed. */
export async function printFiles(
  snapshot: Snapshot,
  paths: readonly string[],
  earlier: ReadonlyMap<string, FilePrint>,
): Promise<FilePrint[]> {
  const { graph } = snapshot;
  const prints: FilePrint[] = [];
  for (let from = 0; from < paths.length; from += FILES_AT_ONCE) {
    const files = paths.slice(from, from + FILES_AT_ONCE).flatMap((path) => graph.file(path) ?? []);
    const unread = files.filter(
      (file) => file.hash !== earlier.get(file.path)?.hash && ['parsed', 'partial'].includes(file.status),
    );
    const texts = await snapshot.texts(unread.map(({ path }) => path));
    for (const file of files)
      prints.push(await printFile(graph, file.path, file.hash, texts.get(file.path), earlier.get(file.path)));
  }
  return prints;
}

export const byPath = (code: readonly FilePrint[] = []): Map<string, FilePrint> =>
  new Map(code.map((file) => [file.path, file]));
