import { add, strongest } from './column.ts';
import type { Evidence, Signal } from './evidence.ts';

/** `files` are source, and `companions` are not. Each list has models of its own. */
export type List = 'files' | 'companions';

/** The model scores this many files. */
const SHORTLIST = 120;

/** A rough first score, which only has to get the right files onto the shortlist. */
const FIRST_PASS: Partial<Record<Signal, number>> = {
  together: 3,
  togetherEver: 1,
  follows: 1,
  throughPartners: 1,
  busyRecently: 1.5,
  busy: 1,
  likeTitle: 1,
  importer: 1,
  imported: 1,
  counterpart: 1,
  usesTouched: 1.5,
  reachesTouched: 1,
  definesEdited: 1,
  twin: 1,
  testTwin: 2,
  nearby: 1,
  alikeNames: 2,
  alikePath: 1,
  holdsEdited: 1.5,
  holdsDropped: 1.5,
  alikeEditedWords: 1.5,
  alikeTitle: 1,
  titleInPath: 1,
};

const isSignal = (evidence: Evidence, name: string): name is Signal => Object.hasOwn(evidence.signals, name);
export const signalsOf = (evidence: Evidence): Signal[] =>
  Object.keys(evidence.signals).filter((name) => isSignal(evidence, name));

/** The files worth scoring, never a changed one. */
export function shortlist(evidence: Evidence, list: List): number[] {
  const { query, signals } = evidence;
  const eligible: number[] = [];
  query.snapshot.graph.files.forEach(({ language }, file) => {
    if (!query.isSeed[file] && (language === undefined) === (list === 'companions')) eligible.push(file);
  });
  const rough = query.column();
  for (const signal of signalsOf(evidence)) {
    const weight = FIRST_PASS[signal];
    if (weight === undefined) continue;
    const column = signals[signal];
    let best = 0;
    for (let at = 0; at < eligible.length; at++) best = Math.max(best, column[eligible[at] ?? 0] ?? 0);
    if (best === 0) continue;
    const scale = weight / Math.sqrt(best);
    for (let at = 0; at < eligible.length; at++) {
      const file = eligible[at] ?? 0;
      const value = column[file] ?? 0;
      if (value > 0) add(rough, file, scale * Math.sqrt(value));
    }
  }
  return strongest(rough, SHORTLIST);
}

/** The values of `signals` for `files`, one signal after the other. */
export function readingsOf(evidence: Evidence, files: readonly number[], signals: readonly Signal[]): Float32Array {
  const readings = new Float32Array(files.length * signals.length);
  signals.forEach((signal, position) => {
    const column = evidence.signals[signal];
    files.forEach((file, row) => (readings[position * files.length + row] = column[file] ?? 0));
  });
  return readings;
}

/**
 * Each signal gives four features: its square root; that as a share of the best candidate's; that for tests only;
 * and that by how much history the file has, which lets text and structure take over in a young repository.
 */
export const FORMS = 4;
/** A large change can drive a sum past anything that was fitted on. */
const LARGEST_ROOT = 1.5;

/** A row of features for each file, a signal's features side by side. */
export function featuresOf(readings: Float32Array, signals: readonly Signal[]): Float32Array {
  const count = readings.length / signals.length;
  const valuesAt = (position: number) => readings.subarray(position * count, (position + 1) * count);
  const [test, known] = [valuesAt(signals.indexOf('test')), valuesAt(signals.indexOf('known'))];
  const features = new Float32Array(readings.length * FORMS);
  for (let position = 0; position < signals.length; position++) {
    const values = valuesAt(position);
    const best = Math.sqrt(Math.max(1e-12, ...values));
    for (let row = 0; row < count; row++) {
      const root = Math.sqrt(values[row] ?? 0);
      const bounded = Math.min(root, LARGEST_ROOT);
      const at = (row * signals.length + position) * FORMS;
      features[at] = bounded;
      features[at + 1] = root / best;
      features[at + 2] = bounded * (test[row] ?? 0);
      features[at + 3] = bounded * ((known[row] ?? 0) - 0.5);
    }
  }
  return features;
}
