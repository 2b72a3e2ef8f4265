import type { Warning } from '../../model/errors.ts';
import type { Graph } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { Reading } from '../change/reading.ts';
import { possibleUses } from '../graph/unresolved.ts';

/** Warnings of one code that are spelled out before the rest are counted. */
const MOST_OF_A_KIND = 3;

/** The unresolved uses that have the name of a changed symbol. */
export function unresolvedUses(graph: Graph, { files }: Reading): Warning[] {
  const byWord = new Map<string, { count: number; first: string }>();
  for (const { kind, name, node } of files.flatMap(({ symbols }) => symbols)) {
    const word = lastWord(name);
    if (kind === 'comment' || kind === 'added' || byWord.has(word)) continue;
    if (node !== undefined && graph.files[graph.fileIndexOf(node)]?.test === 'test') continue;
    const namesakes = () => graph.unresolvedNamed(word).filter(({ member }) => member && name.includes('.'));
    const uses = (node === undefined ? namesakes() : possibleUses(graph, node)).filter(
      ({ owner }) => owner === undefined,
    );
    const [use] = uses;
    if (use) byWord.set(word, { count: uses.length, first: `${graph.symbol(use.from).path}:${use.line}` });
  }
  if (byWord.size === 0) return [];
  const total = [...byWord.values()].reduce((sum, { count }) => sum + count, 0);
  const examples = [...byWord].slice(0, MOST_OF_A_KIND).map(([word, { first }]) => `${word} at ${first}`);
  const subject = total === 1 ? '1 use could not be resolved and has' : `${total} uses could not be resolved and have`;
  const message = `${subject} the name of a changed symbol${total > examples.length ? ', such as' : ':'} ${examples.join(', ')}. Test selection counts ${total === 1 ? 'it' : 'them'} in.`;
  return [{ code: 'unresolved_uses', message }];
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
