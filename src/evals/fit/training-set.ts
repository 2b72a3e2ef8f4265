import { gatherEvidence } from '../../impact/rank/evidence.ts';
import { featuresOf } from '../../impact/rank/features.ts';
import { type Input, inputOf, settingOf, treeInputNames } from '../../impact/rank/model.ts';
import type { Models } from '../../impact/rank/rank-files.ts';
import { type List, shortlist } from '../../impact/rank/shortlist.ts';
import { sure } from '../../model/sure.ts';
import type { WholeCommit } from '../whole-commits.ts';
import { type Example, fitModel } from './fit-model.ts';
import { findable, variantsOf } from './variants.ts';

/** The head of each shortlist. The rest holds few right files, and would double the time and memory. */
const ROWS: Record<List, number> = { files: 64, companions: 24 };
/** More trees gained nothing on repositories left out. */
const TREES: Record<List, Record<Input, number>> = {
  files: { paths: 50, diff: 300 },
  companions: { paths: 40, diff: 80 },
};

export type TrainingSet = Record<List, Record<Input, Example[]>>;

export const emptyTrainingSet = (): TrainingSet => ({
  files: { paths: [], diff: [] },
  companions: { paths: [], diff: [] },
});

/** `turn` counts the commits, and picks the less usual ways to ask. */
export function addCommit(set: TrainingSet, commit: WholeCommit, turn: number): void {
  const { graph } = commit.snapshot;
  const changed = findable(commit.snapshot, commit.change).map(({ path }) => graph.fileIndex(path));
  const variants = variantsOf(commit.snapshot, commit.change, commit.sha, commit.isFresh && commit.fits, turn);
  for (const { snapshot, change, lists, weight } of variants) {
    const evidence = gatherEvidence(snapshot, change);
    const { clues } = evidence;
    for (const list of lists) {
      const wanted = changed.filter(
        (file) => !clues.isSeed[file] && (graph.files[file]?.language === undefined) === (list === 'companions'),
      );
      const files = shortlist(evidence, list).slice(0, ROWS[list]);
      if (files.length === 0) continue;
      set[list][inputOf(clues)].push({
        features: featuresOf(evidence, files),
        setting: settingOf(evidence, files),
        right: files.flatMap((file, row) => (wanted.includes(file) ? [row] : [])),
        wanted: wanted.length,
        weight,
      });
    }
  }
}

export function fitModels(set: TrainingSet): Models {
  const fit = (list: List) => ({
    paths: fitModel(set[list].paths, TREES[list].paths),
    diff: fitModel(set[list].diff, TREES[list].diff),
  });
  return {
    inputs: treeInputNames(sure(set.files.diff[0]).setting),
    files: fit('files'),
    companions: fit('companions'),
  };
}
