import { table } from '../report.ts';
import { type Calibration, calibrationOf, mean, type Prediction, rounded } from '../score.ts';

/** One broken function. */
export interface Trial {
  symbol: string;
  suiteFailed: boolean;
  selectionFailed: boolean;
  /** The test files that the whole run's output blames, and those of them that were not selected. */
  failing: string[];
  missed: string[];
  selected: Prediction[];
  suiteSeconds: number;
  selectionSeconds: number;
}

export interface SelectionReport {
  breaks: number;
  /** Breaks that failed the whole suite, and those of them with which the selection passed. */
  failed: number;
  passedWrongly: number;
  failingFiles: number;
  missedFiles: number;
  testFiles: number;
  /** In percent. */
  selected: number;
  timeSaved: number;
  /** Of each selected test's `probability`, over the breaks for which failing files are known. */
  calibration: Calibration;
  trials: Trial[];
}

const passedWrongly = ({ suiteFailed, selectionFailed }: Trial) => suiteFailed && !selectionFailed;
export const isMiss = (trial: Trial): boolean => passedWrongly(trial) || trial.missed.length > 0;

export function summarise(trials: Trial[], testFiles: number): SelectionReport {
  const sum = (of: (trial: Trial) => number) => trials.reduce((total, trial) => total + of(trial), 0);
  const outcomes = trials
    .filter(({ failing }) => failing.length > 0)
    .map(({ selected, failing }) => ({ predicted: selected, expected: failing }));
  const suiteSeconds = sum((trial) => trial.suiteSeconds);
  return {
    breaks: trials.length,
    failed: trials.filter(({ suiteFailed }) => suiteFailed).length,
    passedWrongly: trials.filter(passedWrongly).length,
    failingFiles: sum(({ failing }) => failing.length),
    missedFiles: sum(({ missed }) => missed.length),
    testFiles,
    selected: rounded((100 * mean(trials.map(({ selected }) => selected.length))) / testFiles),
    timeSaved: suiteSeconds > 0 ? rounded(100 * (1 - sum((trial) => trial.selectionSeconds) / suiteSeconds)) : 0,
    calibration: calibrationOf(outcomes, Infinity),
    trials,
  };
}

export function describeTrial(trial: Trial): string {
  const { symbol, suiteFailed, failing, missed, selected } = trial;
  const files = missed.length > 0 ? `not selected: ${missed.join(', ')}` : `${failing.length} failing`;
  const verdict = passedWrongly(trial) ? 'MISSED' : missed.length > 0 ? 'caught in part' : 'caught';
  return `${symbol}: ${selected.length} selected, ${suiteFailed ? `${verdict}, ${files}` : 'no test fails'}`;
}

export function renderSelectionReport(report: SelectionReport): string {
  const { breaks, failed, calibration, trials } = report;
  const misses = trials.filter(isMiss);
  const unnamed = trials.filter(({ suiteFailed, failing }) => suiteFailed && failing.length === 0).length;
  const bins = calibration.bins.map(({ stated, real, files }) => [stated.toFixed(2), real.toFixed(2), String(files)]);
  return [
    ...table([
      ['Functions broken', String(breaks)],
      ['  that failed the suite', String(failed)],
      ['  with which the selection passed', String(report.passedWrongly)],
      ['Failing test files', String(report.failingFiles)],
      ['  that were not selected', String(report.missedFiles)],
      [`Share of the ${report.testFiles} test files selected`, `${report.selected}%`],
      ['Test time saved', `${report.timeSaved}%`],
    ]),
    ...(misses.length > 0 ? ['', ...misses.map(describeTrial)] : []),
    ...(bins.length > 0
      ? [
          '',
          ...table([['probability', 'share that failed', 'files'], ...bins]),
          `Calibration error: ${calibration.error}.`,
        ]
      : []),
    ...(unnamed > 0
      ? [
          '',
          `For ${unnamed} of the failures the output names no test file. A compiler or a linter may have refused the edit.`,
        ]
      : []),
    ...(failed === 0
      ? [
          '',
          'No break failed the suite, so this shows nothing. Check that the tests load the code from their own checkout.',
        ]
      : []),
  ].join('\n');
}
