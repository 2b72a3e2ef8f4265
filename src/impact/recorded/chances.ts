import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { ChosenTest } from '../tests/select-tests.ts';
import type { FileReading } from '../change/reading.ts';
import { knownIn } from './known.ts';

export type WeighedTest = ChosenTest & { probability: number; seconds?: number };

export function weighTests(
  _snapshot: Snapshot,
  _files: readonly FileReading[],
  tests: readonly ChosenTest[],
  recording?: Recording,
): WeighedTest[] {
  const known = recording && knownIn(recording);
  return tests
    .map((test) => ({
      ...test,
      probability: test.evidence === 'recorded' ? 0.9 : 0.3,
      seconds: known?.results.get(test.path)?.seconds,
    }))
    .sort((a, b) => b.probability - a.probability);
}
