import { keysIn, packSet, type Recording, RECORDING_FORMAT } from '../model/recording.ts';
import { at } from '../model/sure.ts';

type Packed = Recording['tests'][number];
export type Keys = Set<string>;
export type Run = Omit<Recording['runs'][number], 'changed'> & { changed: Keys };
export type Result = Recording['results'][number];

export interface RecordedTest extends Omit<Packed, 'run' | 'ran' | 'cases'> {
  run: Run;
  ran: Keys;
  cases: { name: string; ran: Keys; seconds: number }[];
}

/** A recording with its sets spelled out, to build or to merge. */
export interface OpenRecording {
  code: Recording['code'];
  runs: Run[];
  tests: RecordedTest[];
  loads: Map<string, Keys>;
  results: Result[];
}

export function pack({ code, runs, tests, loads, results }: OpenRecording): Recording {
  const ids = new Map<string, number>();
  const idOf = (key: string) => ids.get(key) ?? ids.set(key, ids.size).size - 1;
  const packed = (keys: Keys) => packSet([...keys].map(idOf));
  const parts = {
    runs: runs.map((run) => ({ ...run, changed: packed(run.changed) })),
    tests: tests.map((test) => ({
      ...test,
      run: runs.indexOf(test.run),
      ran: packed(test.ran),
      cases: test.cases.map((one) => ({ ...one, ran: packed(one.ran) })),
    })),
    loads: [...loads].map(([path, ran]) => ({ path, ran: packed(ran) })),
  };
  return { format: RECORDING_FORMAT, keys: [...ids.keys()], code, ...parts, results };
}

export function unpack(recording: Recording): OpenRecording {
  const keys = (packed: string) => new Set(keysIn(recording, packed));
  const runs = recording.runs.map((run) => ({ ...run, changed: keys(run.changed) }));
  return {
    code: recording.code,
    runs,
    tests: recording.tests.map((test) => ({
      ...test,
      run: at(runs, test.run),
      ran: keys(test.ran),
      cases: test.cases.map((one) => ({ ...one, ran: keys(one.ran) })),
    })),
    loads: new Map(recording.loads.map(({ path, ran }) => [path, keys(ran)])),
    results: recording.results,
  };
}
