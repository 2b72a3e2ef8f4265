import { compareKinds, type KindChange } from '../../contracts/change.ts';
import type { Kind } from '../../contracts/contract.ts';
import { KINDS } from '../../contracts/kinds.ts';
import type { OtherVersion } from '../../contracts/surroundings.ts';
import type { Side } from '../../diff/patch.ts';
import { isGone } from '../../diff/symbol-edit.ts';
import { lineBefore } from '../../diff/versions.ts';
import type { Graph } from '../../model/graph.ts';
import type { Changed } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { valueIn } from '../../model/topics.ts';
import type { FileReading } from './reading.ts';

const withoutLines = (facts: unknown) =>
  JSON.stringify(facts, (key, value: unknown) => (/line$/i.test(key) ? 0 : value));

function concerns(kind: Kind, { contractFacts: facts, status, symbols }: FileReading): boolean {
  if (kind.namesCode && (status === 'deleted' || status === 'renamed' || symbols.some(isGone))) return true;
  const [before, after] = [valueIn(facts?.before, kind.topic), valueIn(facts?.after, kind.topic)];
  // A route may stay as it is written while its handler or its file gets another name.
  const isMoved = before !== undefined && (status === 'renamed' || symbols.some(isGone));
  return isMoved || withoutLines(before) !== withoutLines(after);
}

function versionsOn(side: Side, files: readonly FileReading[]): OtherVersion[] {
  return files.flatMap(({ texts, contractFacts, comparison, oldPath, newPath }) => {
    if (!texts || !contractFacts || texts.indexed === side) return [];
    const [indexedPath, path] = side === 'after' ? [oldPath, newPath] : [newPath, oldPath];
    const indexedLine = (line: number) => lineBefore(texts.kept, line);
    const lineOf = (line: number) => (texts.kept[line - 1] ?? -1) + 1 || undefined;
    const symbols = comparison?.[side].symbols ?? [];
    return { indexedPath, path, topics: contractFacts[side], symbols, indexedLine, lineOf };
  });
}

/** Joins the contracts on both sides of a change, for the kinds that it can touch. */
export function contractChanges(graph: Graph, files: readonly FileReading[]): KindChange[] {
  const kinds = KINDS.filter((kind) => files.some((file) => file.contractFacts && concerns(kind, file)));
  if (kinds.length === 0) return [];
  const moves = new Map(files.flatMap(({ oldPath, newPath }) => (oldPath && newPath ? [[oldPath, newPath]] : [])));
  const written = new Set(files.flatMap(({ newPath }) => newPath ?? []));
  const deleted = new Set(files.flatMap(({ path, status }) => (status === 'deleted' ? path : [])));
  const [before, after] = [versionsOn('before', files), versionsOn('after', files)];
  return compareKinds(graph, kinds, { before, after, moves, written, deleted });
}

/** The keys that a change removes or renames. One that only moves to another file is neither. */
export const changedContracts = (changes: readonly KindChange[]): Changed[] =>
  changes.flatMap((change) => {
    const added = new Set(change.added.map(({ key }) => key));
    const gone = new Map(change.gone.map((provision) => [change.identityOf(provision), provision]));
    return [...gone.values()].flatMap((provision): Changed[] => {
      const { path, key, alias } = provision;
      if (alias || added.has(key)) return [];
      const successor = change.successorOf(provision);
      const to = successor && symbolId(successor.path, successor.key);
      return [{ path, symbol: key, kind: to ? 'renamed' : 'removed', ...(to && { to }) }];
    });
  });
