import { standsApart } from '../../languages/file-kinds.ts';
import type { Warning } from '../../model/errors.ts';
import type { Graph, LooseEnd } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { FileReading, Reading, SymbolEdit } from '../change/reading.ts';
import { isUsed, isVague, possibleUses, unresolvedFor } from '../graph/unresolved.ts';

/** Warnings of one code that are spelled out before the rest are counted. */
const MOST_OF_A_KIND = 3;

const fileOf = (graph: Graph, { from }: LooseEnd) => at(graph.files, graph.fileIndexOf(from));

function namesakesOf(graph: Graph, { path, name, node }: SymbolEdit): LooseEnd[] {
  if (node !== undefined) return possibleUses(graph, node, 'wide').filter(({ owner }) => owner === undefined);
  if (!name.includes('.')) return [];
  return unresolvedFor(graph, path, lastWord(name)).filter(({ member, owner }) => member && owner === undefined);
}

/** The uses that are a real doubt. A `get` or a `name` on some object is one only if little else speaks for the symbol. */
function doubtsAmong(graph: Graph, uses: readonly LooseEnd[], file: FileReading, edit: SymbolEdit): LooseEnd[] {
  const { name, kind, node } = edit;
  const production = uses.filter((use) => {
    const { test, path } = fileOf(graph, use);
    return !test && (!standsApart(path) || standsApart(file.path));
  });
  if (production.length === 0 || !isVague(graph, lastWord(name))) return production;
  if (node !== undefined && !file.whole && !isUsed(graph, node)) return production;
  if (kind === 'body' || kind === 'unknown') return [];
  const near = new Set([file.path, ...graph.importersOf(file.path).map(({ importer }) => importer)]);
  return production.filter((use) => near.has(fileOf(graph, use).path));
}

/**
 * The unresolved uses that have the name of a changed symbol. `blind` says that some are a real doubt. The others are
 * told only for a symbol that was asked about by name.
 */
export function unresolvedUses(graph: Graph, { files }: Reading): { warning: Warning; blind: boolean } | undefined {
  const byWord = new Map<string, { uses: LooseEnd[]; doubts: LooseEnd[] }>();
  for (const file of files) {
    for (const edit of graph.file(file.path)?.test ? [] : file.symbols) {
      const word = lastWord(edit.name);
      if (edit.kind === 'comment' || edit.kind === 'added' || byWord.get(word)?.doubts.length) continue;
      const uses = namesakesOf(graph, edit);
      const doubts = doubtsAmong(graph, uses, file, edit);
      const told = file.whole || file.comparison ? doubts : uses;
      if (told.length > 0) byWord.set(word, { uses: told, doubts });
    }
  }
  const found = [...byWord.values()];
  const total = found.reduce((sum, { uses }) => sum + uses.length, 0);
  if (total === 0) return undefined;
  const examples = found.slice(0, MOST_OF_A_KIND).flatMap(({ uses, doubts }) => {
    const use = doubts[0] ?? uses[0];
    return use ? `${use.name} at ${fileOf(graph, use).path}:${use.line}` : [];
  });
  const subject = total === 1 ? '1 use could not be resolved and has' : `${total} uses could not be resolved and have`;
  const message = `${subject} the name of a changed symbol${total > examples.length ? ', such as' : ':'} ${examples.join(', ')}. Test selection counts ${total === 1 ? 'it' : 'them'} in.`;
  return { warning: { code: 'unresolved_uses', message }, blind: found.some(({ doubts }) => doubts.length > 0) };
}

/** A change of 2,000 files must not give 2,000 warnings. */
export function condensed(warnings: readonly Warning[]): Warning[] {
  return [...Map.groupBy(warnings, ({ code }) => code)].flatMap(([code, same]) => {
    if (same.length <= MOST_OF_A_KIND + 1) return same;
    return [
      ...same.slice(0, MOST_OF_A_KIND),
      { code, message: `The same holds for ${same.length - MOST_OF_A_KIND} more files.` },
    ];
  });
}
