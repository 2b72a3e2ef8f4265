import { type ChangeRequest, DEFAULT_FILE_BUDGET, type GraphAnswer, type RankedFile } from '../../model/impact.ts';
import type { Catalog, Repository } from '../../model/repository.ts';
import { readyCommands } from '../../runners/commands.ts';
import { suitesFor } from '../../runners/suites.ts';
import { stricterIn } from '../breaks/altered.ts';
import { breakOf } from '../breaks/site.ts';
import type { Change } from '../change/change.ts';
import { changedIn, changeOf } from '../change/read-change.ts';
import { findDownstream } from '../downstream/find-downstream.ts';
import { rankFiles } from '../rank/rank-files.ts';
import { suggestReviewers } from '../reviewers/suggest.ts';
import { assessRisk } from '../risk/assess-risk.ts';
import { exposureOf } from '../risk/fault-chance.ts';
import { consequencesOf } from './consequences.ts';
import { inStage } from './stage.ts';

/** What a change breaks, which tests must run and who should review it, from the graph and history alone. */
export async function answerImpact(
  repository: Repository,
  { runnersUp: spare = 0, ...request }: ChangeRequest & { runnersUp?: number },
  catalog?: Catalog,
): Promise<{ answer: Omit<GraphAnswer, 'answer'>; change: Change; runnersUp: RankedFile[] }> {
  const { snapshot } = repository;
  const { graph, manifest } = snapshot;
  const { reading, sites, selection, blind, warnings } = await consequencesOf(repository, request);
  const change = changeOf(reading, request);
  const changed = changedIn(reading);
  const breaks = sites.map(breakOf);
  const broken = new Set(breaks.flatMap(({ misfit, file }) => (misfit ? file : [])));

  const isEmpty = change.files.length === 0;
  const budget = request.fileBudget ?? DEFAULT_FILE_BUDGET;
  const ranked = isEmpty
    ? { files: [], companions: [] }
    : await inStage('rank_files', repository, () => rankFiles(snapshot, change, { budget: budget + spare, breaks }));
  const [files, companions] = [ranked.files.slice(0, budget), ranked.companions.slice(0, budget)];
  const reviewers = isEmpty
    ? []
    : await inStage('reviewers', repository, () => suggestReviewers(repository, change, { base: request.base }));
  const { downstream, warnings: beyond } = await inStage('downstream', repository, () =>
    findDownstream(repository, reading, catalog),
  );
  const risk = assessRisk({
    ...selection,
    graph,
    change,
    changed,
    breaks,
    downstream,
    exposure: exposureOf(snapshot, change),
    stricter: stricterIn(reading),

    missing: [...files, ...companions].filter(({ path }) => !broken.has(path)),
    blind: blind.map(({ message }) => message),
  });

  const { reached, runAll, untested, unseen, recording } = selection;
  const tests = selection.tests.map(({ distance: _, score: _score, ...test }) => test);
  const paths = tests.map(({ path }) => path);
  const fields = {
    changed,
    breaks,
    reached,
    files,
    companions,
    tests,
    commands: readyCommands(paths, await suitesFor(snapshot, paths), runAll),
    recording,
    runAll,
    untested,
    unseen,
    dependencies: selection.dependencies,
    downstream,
    reviewers,
    risk,
    editJudged: [request.diff, request.base, request.head, request.suppose].some((part) => part !== undefined),
    warnings: [...warnings, ...beyond],
  };
  return {
    answer: { repo: manifest.name, commit: manifest.commit ?? null, ...fields },
    change,
    runnersUp: [...ranked.files.slice(budget), ...ranked.companions.slice(budget)],
  };
}
