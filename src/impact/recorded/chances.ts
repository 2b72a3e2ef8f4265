import { coChangeNeighbors } from '../../history/co-change-neighbors.ts';
import type { Recording } from '../../model/recording.ts';
import type { Snapshot } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import type { FileReading } from '../change/reading.ts';
import type { ChosenTest } from '../tests/select-tests.ts';
import { HOW } from '../tests/walk/how.ts';
import { knownIn } from './known.ts';

export type WeighedTest = ChosenTest & { probability: number; seconds?: number };

/**
 * The log-odds that a test which the graph selected runs the change, by `featuresOf`. evals/fit-chances.js fitted them on
 * recordings of click, jinja, express, cobra, chi and jsoup.
 */
const WEIGHTS = [-2.31, 4.29, -2.54, 0.04, 0.73, -0.05, 1.32];
/** The chance that a file which runs faulty code fails. On jinja 99% do when it throws, and a real fault shows less often. */
const FAILS_IF_RUN = 0.95;
/**
 * What is left of the graph's chance for a file that did not run the change when recorded, but may have come to.
 * Measured on jinja, 30 commits after a recording. One that has come to call the change itself keeps all of it.
 */
const NOT_SEEN = 0.1;
/** The cost of a way, of which a call is 2, at which its nearness halves. */
const HALVING = 6;
/** A file's own failures count as if it had passed this often besides. */
const ASSUMED_PASSES = 4;
/** Past this many changed files, the history of the rest adds little. */
const MOST_FILES = 20;

const nearness = ({ distance }: ChosenTest) => 2 ** (-distance / HALVING);

/** For each test of the graph's selection, in its order. */
export function featuresOf(
  snapshot: Snapshot,
  files: readonly { path: string }[],
  tests: readonly ChosenTest[],
): number[][] {
  const together = new Map<string, number>();
  for (const { path } of tests.length > 0 ? files.slice(0, MOST_FILES) : []) {
    const { commits, neighbors } = snapshot.graph.file(path)
      ? coChangeNeighbors(snapshot, path)
      : { commits: 0, neighbors: [] };
    for (const other of neighbors)
      together.set(other.path, Math.max(other.commits.length / (commits + 2), together.get(other.path) ?? 0));
  }
  return tests.map((test) => [
    1,
    nearness(test),
    test.evidence === 'graph' ? 0 : 1,
    Math.log2(1 + Math.min(test.names.length, 16)),
    test.score === undefined ? 0 : (test.score + test.distance) / HALVING,
    Math.log2(tests.length),
    Math.sqrt(together.get(test.path) ?? 0),
  ]);
}

export const chanceOfRunning = (features: readonly number[], weights: ArrayLike<number> = WEIGHTS): number =>
  1 / (1 + Math.exp(-features.reduce((sum, value, place) => sum + value * at(weights, place), 0)));

/** Gives each test its chance of failing if the change is faulty, and puts the likeliest first. */
export function weighTests(
  snapshot: Snapshot,
  files: readonly FileReading[],
  tests: readonly ChosenTest[],
  recording?: Recording,
  drifted?: ReadonlySet<string>,
): WeighedTest[] {
  const known = recording && knownIn(recording);
  const features = featuresOf(snapshot, files, tests);
  const weighed = tests.map((test, place) => {
    const byGraph = chanceOfRunning(at(features, place));
    const runs =
      test.distance === 0
        ? 1
        : test.evidence === 'recorded'
          ? Math.max(byGraph, nearness(test))
          : byGraph * (drifted?.has(test.path) && test.distance > HOW.uses.cost ? NOT_SEEN : 1);
    const result = known?.results.get(test.path);
    const habit = result ? result.failures / (result.runs + ASSUMED_PASSES) : 0;
    const chance = 1 - (1 - runs * FAILS_IF_RUN) * (1 - habit);
    return { ...test, probability: Math.max(0.001, Math.round(1000 * chance) / 1000), seconds: result?.seconds };
  });
  return weighed.sort((a, b) => b.probability - a.probability);
}
