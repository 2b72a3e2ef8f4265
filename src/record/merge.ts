import type { Recording } from '../model/recording.ts';
import { type OpenRecording, pack, type RecordedTest, type Result, unpack } from './open-recording.ts';
import { byPath, changesBetween } from './prints.ts';

/** Older results fade, so that a test which was mended stops counting as one that fails often. */
const MOST_RUNS = 50;

const gapsOf = ({ unfinished }: RecordedTest) => (unfinished === 'all' ? Infinity : unfinished.length);

/** Only a run that finished all of a file's tests may say that they no longer run something. */
function mergeTest(older: RecordedTest | undefined, newer: RecordedTest): RecordedTest {
  if (!older || gapsOf(newer) === 0) return newer;
  const fuller = gapsOf(newer) <= gapsOf(older) ? newer : older;
  const [before, after] = [older.unfinished, newer.unfinished];
  // Two runs of the same code, such as shards that split a file, add up.
  const addsUp = older.run.changed.size + newer.run.changed.size === 0 && before !== 'all' && after !== 'all';
  const unfinished = addsUp ? after.filter((name) => before.includes(name)) : fuller.unfinished;
  const cases = new Map([...older.cases, ...newer.cases].map((one) => [one.name, one]));
  return { ...fuller, unfinished, ran: older.ran.union(newer.ran), cases: [...cases.values()] };
}

function mergeResult(older: Result | undefined, newer: Result, isWhole: boolean): Result {
  if (!older) return newer;
  const [runs, failures] = [older.runs + newer.runs, older.failures + newer.failures];
  const scale = runs > MOST_RUNS ? 0.5 : 1;
  const seconds = isWhole ? newer.seconds : Math.max(older.seconds, newer.seconds);
  return { path: newer.path, seconds, runs: Math.floor(runs * scale), failures: Math.floor(failures * scale) };
}

function mergeInOrder(older: OpenRecording, newer: OpenRecording): OpenRecording {
  // Results alone say nothing of the code.
  const code = newer.runs.length > 0 ? newer.code : older.code;
  const before = byPath(older.code);
  const changed = new Set(code.flatMap((file) => changesBetween(before.get(file.path), file)));
  for (const run of older.runs) run.changed = run.changed.union(changed);

  const paths = new Set(code.map(({ path }) => path));
  const tests = new Map(older.tests.filter(({ path }) => paths.has(path)).map((test) => [test.path, test]));
  for (const test of newer.tests) tests.set(test.path, mergeTest(tests.get(test.path), test));
  const loads = new Map([...older.loads].filter(([path]) => paths.has(path)));
  for (const [path, ran] of newer.loads) loads.set(path, ran.union(loads.get(path) ?? ran));
  const results = new Map(older.results.map((result) => [result.path, result]));
  const inPart = new Set(newer.tests.filter((test) => gapsOf(test) > 0).map(({ path }) => path));
  for (const result of newer.results)
    results.set(result.path, mergeResult(results.get(result.path), result, !inPart.has(result.path)));

  const used = new Set([...tests.values()].map(({ run }) => run));
  const runs = [...older.runs, ...newer.runs].filter((run) => used.has(run) || run === newer.runs.at(-1));
  return { code, runs, tests: [...tests.values()], loads, results: [...results.values()] };
}

/** All that two recordings know. They may be of different commits, and come in any order. */
export function merge(stored: Recording | undefined, added: Recording): Recording {
  if (!stored) return added;
  const [storedAt, addedAt] = [stored.runs.at(-1)?.at, added.runs.at(-1)?.at];
  const isLate = storedAt !== undefined && addedAt !== undefined && addedAt < storedAt;
  return pack(isLate ? mergeInOrder(unpack(added), unpack(stored)) : mergeInOrder(unpack(stored), unpack(added)));
}
