import type { FileRecord } from '../../model/graph.ts';
import type { IndexCounts } from '../../model/repository.ts';
import type { Cache } from './cache.ts';

export const isUnparsed = ({ language, status }: FileRecord): boolean =>
  language !== undefined && (status === 'partial' || status === 'failed');

export function countIndex(records: readonly FileRecord[], cache: Cache, commits: number): IndexCounts {
  const counts = {
    files: records.length,
    parsed: records.filter(({ status }) => status === 'parsed').length,
    unparsed: records.filter(isUnparsed).length,
    testFiles: records.filter(({ test }) => test === 'test').length,
    symbols: 0,
    resolved: 0,
    unresolved: 0,
    commits,
  };
  const known = new Set<string>();
  const misses = new Map<string, number>();
  for (const { symbols, uses, defined, missed } of cache.tallies()) {
    // Every source file has `<module>`, which nobody would call a symbol.
    counts.symbols += symbols - 1;
    counts.resolved += uses;
    for (const word of defined) known.add(word);
    for (const word of missed) misses.set(word, (misses.get(word) ?? 0) + 1);
  }
  for (const [word, count] of misses) if (known.has(word)) counts.unresolved += count;
  return counts;
}
