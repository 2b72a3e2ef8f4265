import type { Break, RankedFile } from '../../model/impact.ts';
import type { Snapshot } from '../../model/repository.ts';
import type { Change } from '../change/change.ts';
import { withBrokenFiles } from './broken-files.ts';
import { type Evidence, type Signal, gatherEvidence } from './evidence.ts';
import { FEATURES, featuresOf } from './features.ts';
import {
  type Models,
  SHIPPED_MODELS,
  calibrationInputs,
  dot,
  extentOf,
  inputOf,
  scoresOf,
  sigmoid,
  weightsOf,
} from './model.ts';
import { reasonsFor } from './reasons.ts';
import { type List, shortlist } from './shortlist.ts';

/** Most changes need no companion, so unlikely ones are left out in place of filling the budget. */
const LEAST_COMPANION_PROBABILITY = 0.05;

export interface ScoredFile {
  file: number;
  score: number;
  probability: number;
  contribution: (signal: Signal) => number;
}

/** The shortlist, best first. */
export function scoreFiles(evidence: Evidence, list: List, models: Models = SHIPPED_MODELS): ScoredFile[] {
  const model = models[list][inputOf(evidence.query)];
  const weights = weightsOf(model);
  const files = shortlist(evidence, list);
  const features = featuresOf(evidence, files);
  const scores = scoresOf(weights, features);
  const inputs = calibrationInputs(scores, features, extentOf(evidence.query));
  return files
    .map((file, row) => ({
      file,
      score: scores[row] ?? 0,
      probability: sigmoid(dot(model.calibration, inputs[row] ?? [])),
      contribution: (signal: Signal) =>
        FEATURES.reduce(
          (sum, feature, at) =>
            feature.signal === signal ? sum + (weights[at] ?? 0) * (features[row * weights.length + at] ?? 0) : sum,
          0,
        ),
    }))
    .sort((a, b) => b.probability - a.probability || a.file - b.file);
}

export interface RankOptions {
  budget: number;
  /** What the change breaks, surest first. */
  breaks?: readonly Break[];
}

/** The other files that are most likely to need an edit with this change. */
export function rankFiles(
  snapshot: Snapshot,
  change: Change,
  { budget, breaks = [] }: RankOptions,
): Record<List, RankedFile[]> {
  if (change.files.length === 0) return { files: [], companions: [] };
  const evidence = gatherEvidence(snapshot, change);
  const best = (list: List, leastProbability: number) =>
    scoreFiles(evidence, list)
      .slice(0, budget)
      .filter(({ probability }) => probability >= leastProbability)
      .map(({ file, probability, contribution }) => ({
        path: snapshot.graph.files[file]?.path ?? '',
        probability: Math.round(probability * 1000) / 1000,
        reasons: reasonsFor(evidence, file, contribution),
      }));
  return {
    files: withBrokenFiles(best('files', 0), change, breaks).slice(0, budget),
    companions: best('companions', LEAST_COMPANION_PROBABILITY),
  };
}
