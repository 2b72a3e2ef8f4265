export interface Prediction {
  path: string;
  /** Absent where a method only orders. */
  probability?: number;
}

/** One case: what a method said, best first, and the truth. */
export interface Outcome {
  predicted: Prediction[];
  expected: readonly string[];
}

/** The rates are means over cases, in percent. */
export interface Score {
  recall: number;
  /** Over the cases that got a prediction. */
  precision: number;
  /** Cases with at least one right file. */
  hitRate: number;
  meanFiles: number;
}

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
export const rounded = (value: number, digits = 1): number => Number(value.toFixed(digits));

export function scoreOutcomes(outcomes: readonly Outcome[], budget: number, minProbability = 0): Score {
  const counts = outcomes.map(({ predicted, expected }) => {
    const listed = predicted.slice(0, budget).filter(({ probability = 1 }) => probability >= minProbability);
    const wanted = new Set(expected);
    return { listed: listed.length, wanted: wanted.size, right: listed.filter(({ path }) => wanted.has(path)).length };
  });
  const percent = (values: number[]) => rounded(100 * mean(values));
  return {
    recall: percent(counts.filter(({ wanted }) => wanted > 0).map(({ right, wanted }) => right / wanted)),
    precision: percent(counts.filter(({ listed }) => listed > 0).map(({ right, listed }) => right / listed)),
    hitRate: percent(counts.filter(({ wanted }) => wanted > 0).map(({ right }) => Number(right > 0))),
    meanFiles: rounded(mean(counts.map(({ listed }) => listed))),
  };
}

const BINS = 10;

export interface Calibration {
  /** The gap between the stated and the real share, averaged over the listed files in ten bins of probability. */
  error: number;
  bins: { files: number; stated: number; real: number }[];
}

export function calibrationOf(outcomes: readonly Outcome[], budget: number): Calibration {
  const listed = outcomes.flatMap(({ predicted, expected }) =>
    predicted.slice(0, budget).map(({ path, probability = 0 }) => ({ probability, right: expected.includes(path) })),
  );
  const bins = [...Map.groupBy(listed, ({ probability }) => Math.min(BINS - 1, Math.floor(probability * BINS)))]
    .sort(([a], [b]) => a - b)
    .map(([, files]) => ({
      files: files.length,
      stated: rounded(mean(files.map(({ probability }) => probability)), 3),
      real: rounded(mean(files.map(({ right }) => Number(right))), 3),
    }));
  const gaps = bins.reduce((sum, { files, stated, real }) => sum + files * Math.abs(stated - real), 0);
  return { error: rounded(gaps / Math.max(1, listed.length), 3), bins };
}
