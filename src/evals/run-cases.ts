import { findBreaks } from '../impact/breaks/find-breaks.ts';
import { breakOf } from '../impact/breaks/site.ts';
import { changeOf, readChange } from '../impact/change/read-change.ts';
import { gatherEvidence } from '../impact/rank/evidence.ts';
import { rankFiles } from '../impact/rank/rank-files.ts';
import { DEFAULT_FILE_BUDGET } from '../model/impact.ts';
import type { RunOptions } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { AgentTrial } from './agent-trial.ts';
import { changeFor, diffRequest } from './ask.ts';
import type { Case } from './case.ts';
import { baselines } from './methods.ts';
import type { Outcome, Prediction } from './score.ts';
import type { Workspace } from './workspace.ts';

export interface Run {
  /** By method, in the order of the table. */
  outcomes: Map<string, Outcome[]>;
  trials: AgentTrial[];
  answered: number;
}

export interface RunCasesOptions extends RunOptions {
  /** The largest budget that will be scored. */
  budget: number;
  /** Also ask the agent, under these settings. */
  agent?: Settings;
}

/** Puts each case to every method. A case with a file that its index lacks is passed over. */
export async function runCases(workspace: Workspace, cases: readonly Case[], options: RunCasesOptions): Promise<Run> {
  const { root, replay } = workspace;
  const { budget, agent, signal, onProgress } = options;
  const run: Run = { outcomes: new Map(), trials: [], answered: 0 };
  // Oldest first, so that the index only ever moves forward.
  for (const [done, item] of cases.toReversed().entries()) {
    signal?.throwIfAborted();
    onProgress?.({ phase: 'scoring', done, total: cases.length });
    const repository = await replay.repositoryFor(item);
    const { snapshot } = repository;
    if (![item.seed, ...item.expected].every((path) => snapshot.graph.file(path))) continue;
    const note = (method: string, predicted: Prediction[], expected = item.expected) => {
      const outcomes = run.outcomes.get(method) ?? [];
      outcomes.push({ predicted, expected });
      run.outcomes.set(method, outcomes);
    };
    run.answered++;

    const byFile = await changeFor(repository, { files: [item.seed] });
    for (const [method, predicted] of await baselines(repository, gatherEvidence(snapshot, byFile), budget))
      note(method, predicted);
    note('ranker', rankFiles(snapshot, byFile, { budget }).files);

    // With no base the index already holds the commit's code, so the diff's new names would give the answer away.
    const request = item.base ? await diffRequest(root, item.sha, [item.seed]) : { files: [item.seed] };
    if (item.base) {
      const reading = await readChange(repository, request);
      const breaks = (await findBreaks(snapshot, reading)).map(breakOf);
      const { files, companions } = rankFiles(snapshot, changeOf(reading, request), { budget, breaks });
      note('ranker+diff', files);
      note('companions', companions, item.companions?.filter((path) => snapshot.graph.file(path)) ?? []);
    }
    if (agent) {
      const { tryAgent } = await import('./agent-trial.ts');
      const parts = { settings: agent, threads: replay.threads, signal };
      const trial = await tryAgent(repository, { ...request, fileBudget: DEFAULT_FILE_BUDGET }, parts);
      run.trials.push(trial);
      note('graph', trial.graph.files);
      note('agent', trial.agent.files);
    }
  }
  return run;
}
