import type { FileRecord } from '../../model/graph.ts';
import type { IndexCounts } from '../../model/repository.ts';
import type { Cache } from './cache.ts';

export const isUnparsed = ({ language, status }: FileRecord): boolean =>
  language !== undefined && (status === 'partial' || status === 'failed');

export function countIndex(records: readonly FileRecord[], cache: Cache, commits: number): IndexCounts {
  const { files: sources, uses, defined, missed } = cache.totals();
  const known = new Set(defined);
  return {
    files: records.length,
    parsed: records.filter(({ status }) => status === 'parsed').length,
    unparsed: records.filter(isUnparsed).length,
    testFiles: records.filter(({ test }) => test === 'test').length,
    // Every source file has `<module>`, which nobody would call a symbol.
    symbols: defined.length - sources,
    resolved: uses,
    unresolved: missed.filter((word) => known.has(word)).length,
    commits,
  };
}
