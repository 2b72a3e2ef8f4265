import { AftershockError } from '../model/errors.ts';
import { DEFAULT_FILE_BUDGET } from '../model/impact.ts';
import type { RunOptions } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import { buildCases, withBases } from './build-cases.ts';
import { readCases, writeCases } from './case-file.ts';
import { type Suite, sampleOf } from './case.ts';
import { DEFAULTS } from './defaults.ts';
import type { Report, Row } from './report.ts';
import { type Run, runCases } from './run-cases.ts';
import { calibrationOf, scoreOutcomes } from './score.ts';
import { type Workspace, inWorkspace } from './workspace.ts';

export interface EvalOptions extends Partial<typeof DEFAULTS>, RunOptions {
  /** A folder or a git URL. */
  source: string;
  commit?: string;
  /** A file to read the cases from, and one to write them to. */
  cases?: string;
  pin?: string;
  leaveOneOut?: boolean;
  sample?: number;
  agent?: boolean;
}

const WITH_PROBABILITIES = ['ranker', 'ranker+diff', 'companions'];
const AT_ONE_BUDGET = ['companions', 'graph', 'agent'];

async function suiteOf({ root, commit }: Workspace, options: EvalOptions): Promise<Suite> {
  const { limit = DEFAULTS.limit, window = DEFAULTS.window, leaveOneOut = false } = options;
  if (options.cases === undefined) return buildCases(root, commit, { limit, window, leaveOneOut });
  const suite = await readCases(options.cases, commit);
  const cases = suite.cases.map((item) => (leaveOneOut ? { ...item, base: undefined } : item));
  if (leaveOneOut || cases.every(({ base }) => base !== undefined)) return { ...suite, cases };
  return withBases(root, suite, window);
}

function rowsOf({ outcomes }: Run, budgets: readonly number[], cutoffs: readonly number[]): Row[] {
  const rows = (method: string, budget: number, minProbability: number): Row => ({
    method,
    budget,
    minProbability,
    ...scoreOutcomes(outcomes.get(method) ?? [], budget, minProbability),
  });
  const methods = [...outcomes.keys()];
  const rankers = methods.filter((method) => method.startsWith('ranker'));
  const compared = methods.filter((method) => !AT_ONE_BUDGET.includes(method));
  return [
    ...budgets.flatMap((budget) => compared.map((method) => rows(method, budget, 0))),
    ...rankers.flatMap((method) => cutoffs.map((cutoff) => rows(method, Math.max(...budgets), cutoff))),
    ...methods.filter((method) => AT_ONE_BUDGET.includes(method)).map((method) => rows(method, DEFAULT_FILE_BUDGET, 0)),
  ];
}

function noCases(commit: string, { single = 0, sweeping = 0, unanswerable = 0 }: Suite['dropped']): AftershockError {
  return new AftershockError(
    'invalid_request',
    `There is no case to score up to commit ${commit.slice(0, 8)}. A case is a commit that edits two to ten source files ` +
      `that the index holds; ${single} had fewer, ${sweeping} had more, and ${unanswerable} had other files. ` +
      'If this is a shallow clone, run `git fetch --unshallow`.',
  );
}

/** Grades the ranking on a repository's own history. */
export function evaluate(options: EvalOptions, settings: Settings): Promise<Report> {
  const { source, commit: ref, budgets = DEFAULTS.budgets, cutoffs = DEFAULTS.cutoffs, signal, onProgress } = options;
  return inWorkspace({ source, ref, settings, signal, onProgress }, async (workspace) => {
    const suite = await suiteOf(workspace, options);
    const size = options.sample ?? (options.agent ? DEFAULTS.agentSample : Infinity);
    const cases = sampleOf(suite.cases, size, options.seed ?? DEFAULTS.seed);
    if (cases.length === 0) throw noCases(suite.commit, suite.dropped);
    if (options.pin !== undefined) await writeCases(options.pin, { ...suite, cases });

    const budget = Math.max(...budgets, DEFAULT_FILE_BUDGET);
    const run = await runCases(workspace, cases, {
      budget,
      agent: options.agent ? settings : undefined,
      signal,
      onProgress,
    });
    const unanswerable = (suite.dropped.unanswerable ?? 0) + cases.length - run.answered;
    const dropped = { ...suite.dropped, unanswerable };
    if (run.answered === 0) throw noCases(suite.commit, dropped);
    const calibrated = [...run.outcomes].filter(([method]) => WITH_PROBABILITIES.includes(method));
    return {
      commit: suite.commit,
      leaveOneOut: options.leaveOneOut ?? false,
      cases: run.answered,
      dropped,
      rows: rowsOf(run, budgets, cutoffs),
      calibration: Object.fromEntries(
        calibrated.map(([method, outcomes]) => [method, calibrationOf(outcomes, DEFAULT_FILE_BUDGET)]),
      ),
      ...(options.agent && { agent: (await import('./agent-trial.ts')).agentReport(run.trials, settings) }),
    };
  });
}
