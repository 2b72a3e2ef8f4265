import type { Break, RankedFile } from '../../model/impact.ts';
import type { Change } from '../change/change.ts';
import { MOST_REASONS } from './reasons.ts';

/** Chosen, not fitted: history has few such cases, and the author may yet mend the changed side in place of the use. */
const BROKEN_PROBABILITY = 0.9;

/** Puts first the files with a use that surely no longer fits, since they need an edit whatever history says. */
export function withBrokenFiles(ranked: readonly RankedFile[], change: Change, breaks: readonly Break[]): RankedFile[] {
  const changed = new Set(change.files.map(({ path }) => path));
  const sure = breaks.filter(
    ({ misfit, confidence, file }) =>
      misfit && (confidence === 'exact' || confidence === 'typed') && !changed.has(file),
  );
  const files = new Map(ranked.map((file) => [file.path, file]));
  for (const [path, [first, ...others]] of Map.groupBy(sure, ({ file }) => file)) {
    const { probability = 0, reasons = [] } = files.get(path) ?? {};
    const more = others.length > 0 ? ` (and ${others.length} more)` : '';
    files.set(path, {
      path,
      probability: Math.max(probability, BROKEN_PROBABILITY),
      reasons: [`line ${first?.line} no longer fits${more}: ${first?.why}`, ...reasons].slice(0, MOST_REASONS),
    });
  }
  return [...files.values()].sort((a, b) => b.probability - a.probability);
}
