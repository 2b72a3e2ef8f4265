import type { Break, RankedFile } from '../../model/impact.ts';
import { sigmoid } from '../../model/logistic.ts';
import type { Snapshot } from '../../model/repository.ts';
import { sure } from '../../model/sure.ts';
import type { Change } from '../change/change.ts';
import { type Evidence, type Signal, gatherEvidence } from './evidence.ts';
import { FEATURES, featuresOf } from './features.ts';
import { type Input, inputOf, logOddsOf, type Model, scoresOf, settingOf, treeInputs, weightsOf } from './model.ts';
import { MOST_REASONS, reasonsFor } from './reasons.ts';
import { type List, shortlist } from './shortlist.ts';
import shipped from './weights.json' with { type: 'json' };

/** `inputs` names what the trees read, in their order. */
export type Models = Record<List, Record<Input, Model>> & { inputs: string[] };

// JSON has no tuples, so its type cannot say that these are trees. A test checks them.
export const SHIPPED_MODELS = shipped as unknown as Models;

/** Most changes need no companion, so unlikely ones are left out in place of filling the budget. */
const LEAST_COMPANION_PROBABILITY = 0.02;

export interface ScoredFile {
  file: number;
  score: number;
  probability: number;
  contribution: (signal: Signal) => number;
}

/** The shortlist, best first. */
export function scoreFiles(evidence: Evidence, list: List, models: Models = SHIPPED_MODELS): ScoredFile[] {
  const model = models[list][inputOf(evidence.clues)];
  const weights = weightsOf(model);
  const files = shortlist(evidence, list);
  const features = featuresOf(evidence, files);
  const scores = scoresOf(weights, features);
  const inputs = treeInputs(scores, settingOf(evidence, files));
  return files
    .map((file, row) => ({
      file,
      score: sure(scores[row]),
      probability: sigmoid(logOddsOf(model.trees, sure(inputs[row]))),
      contribution: (signal: Signal) =>
        FEATURES.reduce(
          (sum, feature, at) =>
            feature.signal === signal ? sum + sure(weights[at]) * sure(features[row * weights.length + at]) : sum,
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
        path: sure(snapshot.graph.files[file]).path,
        probability: Math.round(probability * 1000) / 1000,
        reasons: reasonsFor(evidence, file, contribution),
      }));
  return {
    files: withBrokenFiles(best('files', 0), change, breaks).slice(0, budget),
    companions: best('companions', LEAST_COMPANION_PROBABILITY),
  };
}

/** Chosen, not fitted: history has few such cases, and the author may yet mend the changed side in place of the use. */
const BROKEN_PROBABILITY = 0.9;

/** Puts first the files with a use that surely no longer fits, since they need an edit whatever history says. */
function withBrokenFiles(ranked: readonly RankedFile[], change: Change, breaks: readonly Break[]): RankedFile[] {
  const changed = new Set(change.files.map(({ path }) => path));
  const sure = breaks.filter(
    ({ misfit, confidence, file }) =>
      misfit && (confidence === 'exact' || confidence === 'typed') && !changed.has(file),
  );
  const files = new Map(ranked.map((file) => [file.path, file]));
  for (const [path, [first, ...others]] of Map.groupBy(sure, ({ file }) => file)) {
    const { probability = 0, reasons = [] } = files.get(path) ?? {};
    const more = others.length > 0 ? ` (and ${others.length} more)` : '';
    files.set(path, {
      path,
      probability: Math.max(probability, BROKEN_PROBABILITY),
      reasons: [`line ${first?.line} no longer fits${more}: ${first?.why}`, ...reasons].slice(0, MOST_REASONS),
    });
  }
  return [...files.values()].sort((a, b) => b.probability - a.probability);
}
