import { gatherEvidence } from '../../impact/rank/evidence.ts';
import { featuresOf } from '../../impact/rank/features.ts';
import { type Input, type Models, extentOf, inputOf } from '../../impact/rank/model.ts';
import { type List, shortlist } from '../../impact/rank/shortlist.ts';
import { buildCases, textCase } from '../build-cases.ts';
import { type Case, sampleOf } from '../case.ts';
import type { Workspace } from '../workspace.ts';
import { type Example, fitModel } from './fit-model.ts';
import { type Variant, variantsOf } from './variants.ts';

/** From each repository. */
const CASES = 360;
const TEXT_CASES = 40;
/** A wide window mixes fresh indexes with stale ones, as in a pull request that was open for months. */
const WINDOW = 150;
/** The head of each shortlist. The rest holds few right files, and would double the time and memory. */
const ROWS: Record<List, number> = { files: 64, companions: 32 };

export type TrainingSet = Record<List, Record<Input, Example[]>>;

export const emptyTrainingSet = (): TrainingSet => ({
  files: { paths: [], diff: [] },
  companions: { paths: [], diff: [] },
});

function addVariant(set: TrainingSet, item: Case, { snapshot, change }: Variant): void {
  if (change.files.length === 0) return;
  const evidence = gatherEvidence(snapshot, change);
  const { clues } = evidence;
  const changed = [item.seed, ...item.expected, ...(item.companions ?? [])].map((path) =>
    snapshot.graph.fileIndex(path),
  );
  for (const list of ['files', 'companions'] as const) {
    const wanted = changed.filter(
      (file) =>
        file >= 0 &&
        !clues.isSeed[file] &&
        (snapshot.graph.files[file]?.language === undefined) === (list === 'companions'),
    );
    const files = shortlist(evidence, list).slice(0, ROWS[list]);
    if (files.length === 0) continue;
    set[list][inputOf(clues)].push({
      features: featuresOf(evidence, files),
      right: files.flatMap((file, row) => (wanted.includes(file) ? [row] : [])),
      wanted: wanted.length,
      extent: extentOf(clues),
    });
  }
}

/** Adds one repository's cases. Like those of an eval, each sees only its past. */
export async function addRepository(set: TrainingSet, { root, commit, replay }: Workspace): Promise<number> {
  const { cases } = await buildCases(root, commit, { limit: CASES, window: WINDOW });
  const texts = await buildCases(root, commit, { limit: CASES, window: WINDOW, caseOf: textCase });
  const all = [...cases, ...sampleOf(texts.cases, TEXT_CASES, 1)];
  const oldestFirst = [...Map.groupBy(all, ({ base }) => base).values()].reverse().flat();
  for (const [turn, item] of oldestFirst.entries()) {
    const repository = await replay.repositoryFor(item);
    if (![item.seed, ...item.expected].every((path) => repository.snapshot.graph.file(path))) continue;
    for (const variant of await variantsOf(root, repository, item, turn)) addVariant(set, item, variant);
  }
  return all.length;
}

export function fitModels(examples: TrainingSet): Models {
  const fit = ({ paths, diff }: Record<Input, Example[]>) => ({
    paths: fitModel(paths),
    diff: fitModel(diff),
  });
  return { files: fit(examples.files), companions: fit(examples.companions) };
}
