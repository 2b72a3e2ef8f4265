import { AftershockError } from '../../model/errors.ts';
import { at } from '../../model/sure.ts';
import type { WeighedTest } from './chances.ts';

export interface Cuts {
  /** The share of the expected failures to keep, above 0 and at most 1. */
  confidence?: number;
  /** In seconds, for each shard. */
  timeBudget?: number;
  /** `index` counts from 1. */
  shard?: { index: number; count: number };
}

export interface CutTests {
  tests: WeighedTest[];
  /** What `confidence` and `timeBudget` left out. No shard runs these. */
  givenUp: WeighedTest[];
  /** The share of the expected failures that lies in `givenUp`. */
  shareGivenUp: number;
}

const sum = (numbers: readonly number[]) => numbers.reduce((total, one) => total + one, 0);
const chanceIn = (tests: readonly WeighedTest[]) => sum(tests.map(({ probability }) => probability));
/** Even a file that was timed at nothing has to be loaded. */
const LEAST_SECONDS = 0.01;

/** A file that was never timed is taken to be a usual one. */
function timer(tests: readonly WeighedTest[], known: readonly number[]): (test: WeighedTest) => number {
  const times = (known.length > 0 ? known : tests.map(() => 1)).toSorted((a, b) => a - b);
  return ({ seconds = at(times, times.length >> 1) }) => Math.max(seconds, LEAST_SECONDS);
}

/** The longest first, each to the shard with the least so far. Every machine that has the same recording agrees on it. */
function shardOf(
  tests: readonly WeighedTest[],
  { index, count }: NonNullable<Cuts['shard']>,
  timeOf: (test: WeighedTest) => number,
) {
  const loads = Array.from({ length: count }, () => 0);
  const own = new Set<WeighedTest>();
  for (const test of tests.toSorted((a, b) => timeOf(b) - timeOf(a) || (a.path < b.path ? -1 : 1))) {
    const lightest = loads.indexOf(Math.min(...loads));
    loads[lightest] = at(loads, lightest) + timeOf(test);
    if (lightest === index - 1) own.add(test);
  }
  return tests.filter((test) => own.has(test));
}

/** Cuts a selection, which comes likeliest first. `durations` are those of all the files that were ever timed. */
export function cutTests(
  all: readonly WeighedTest[],
  { confidence = 1, timeBudget, shard }: Cuts,
  durations: readonly number[],
): CutTests {
  if (timeBudget !== undefined && durations.length === 0) {
    const message =
      '--time-budget needs to know how long the tests take. Run `aftershock record -- COMMAND`, or import a report of results with `aftershock record --import FILE`.';
    throw new AftershockError('invalid_request', message);
  }
  const [timeOf, whole] = [timer(all, durations), chanceIn(all)];
  // A team's own rules are never cut. Nor is the likeliest test, since running nothing would read as a pass.
  const kept = new Set(all.filter(({ evidence }, place) => place === 0 || evidence === 'rule'));
  let chance = chanceIn([...kept]);
  let left = (timeBudget ?? Infinity) * (shard?.count ?? 1) - sum([...kept].map(timeOf));
  const byValue =
    timeBudget === undefined ? all : all.toSorted((a, b) => b.probability / timeOf(b) - a.probability / timeOf(a));
  for (const test of byValue) {
    if (confidence < 1 && chance >= confidence * whole) break;
    if (kept.has(test) || timeOf(test) > left) continue;
    kept.add(test);
    chance += test.probability;
    left -= timeOf(test);
  }
  const [tests, givenUp] = [all.filter((test) => kept.has(test)), all.filter((test) => !kept.has(test))];
  return {
    tests: shard ? shardOf(tests, shard, timeOf) : tests,
    givenUp,
    shareGivenUp: whole > 0 ? chanceIn(givenUp) / whole : 0,
  };
}
