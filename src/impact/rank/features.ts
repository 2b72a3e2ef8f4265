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

/** Each signal gives this many features: its square root, and that as a share of the best candidate's. */
export const FORMS = 2;

/** A row of features for each of `files`, a signal's features side by side. */
export function featuresOf(evidence: Evidence, files: readonly number[], signals: readonly Signal[]): Float32Array {
  const width = signals.length * FORMS;
  const rows = new Float32Array(files.length * width);
  signals.forEach((signal, position) => {
    const column = evidence.signals[signal];
    const roots = files.map((file) => Math.sqrt(column[file] ?? 0));
    const best = Math.max(1e-6, ...roots);
    roots.forEach((root, row) => {
      rows[row * width + position * FORMS] = Math.min(root, 1.5);
      rows[row * width + position * FORMS + 1] = root / best;
    });
  });
  return rows;
}
