import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { consequencesOf } from '../../impact/answer/consequences.ts';
import { wantedBy } from '../../impact/answer/wanted.ts';
import { isTestFile } from '../../impact/tests/walk/test-cases.ts';
import { familyOf } from '../../languages/paths.ts';
import { AftershockError } from '../../model/errors.ts';
import type { Repository } from '../../model/repository.ts';
import { shellLine } from '../../model/shell.ts';
import { inside, planRuns, type Wanted } from '../../runners/plan.ts';
import { isWithin } from '../../runners/project.ts';
import type { Runner } from '../../runners/runner.ts';
import { suitesFor } from '../../runners/suites.ts';
import { shuffled } from '../case.ts';
import { rounded } from '../score.ts';
import { breakable, breakFunction } from './break-function.ts';
import { failingFiles } from './failing-files.ts';
import { isMiss, type SelectionReport, summarise, type Trial } from './report.ts';
import { type Result, scratchCopy } from './scratch-copy.ts';

export interface GradeOptions {
  command: string[];
  runner?: Runner;
  /** The checkout, and the folder in it where the command was typed. */
  root: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  sample: number;
  seed: number;
  signal: AbortSignal;
  onTrial?: (trial: Trial, done: number) => void;
}

/** A broken function can make a test wait for ever. A run may take this many times the unbroken one, and a minute. */
const PATIENCE = 5;
const SHOWN_LINES = 15;

/** Breaks functions one at a time in a copy, and compares what the whole suite finds with what the selection finds. */
export async function gradeSelection(repository: Repository, options: GradeOptions): Promise<SelectionReport> {
  const { command, root, sample, seed } = options;
  const { snapshot } = repository;
  const { graph } = snapshot;
  const known = graph.files.flatMap(({ path }, file) => (isTestFile(graph, file) ? path : []));
  const suites = await suitesFor(snapshot, known);
  const here = inside(root, options.cwd);
  const copy = await scratchCopy(root, suites.project, options.env, options.signal);
  try {
    const cwd = join(copy.root, here);
    const plan = (wanted: Wanted) => planRuns(command, wanted, { suites, root: copy.root, cwd }, options.runner);
    const runsFor = (wanted: Wanted) => plan(wanted).runs.filter((run) => run.cwd === cwd);
    const everything = { tests: known, runAll: true, touchesCode: true };
    const wholeRuns = plan(everything).runner ? runsFor(everything) : [{ argv: command, cwd, tests: known }];
    const tests = [...new Set(wholeRuns.flatMap((run) => run.tests))];
    const families = new Set(tests.flatMap((path) => graph.file(path)?.language ?? []).map(familyOf));
    const isInScope = (path: string) =>
      isWithin(path, here) && (families.size === 0 || families.has(familyOf(graph.file(path)?.language ?? '')));
    const functions = shuffled(breakable(graph, isInScope), String(seed), ({ id }) => id);
    if (tests.length === 0 || functions.length === 0) {
      const lack = tests.length === 0 ? `no test that ${shellLine(command)} runs` : 'no function to break';
      throw new AftershockError(
        'invalid_request',
        `The index has ${lack} in ${options.cwd}. Run this where the tests run.`,
      );
    }
    const runUnbroken = async (advice: string) => {
      const result = await copy.run(wholeRuns);
      if (!result.failed) return result;
      const end = result.output.trimEnd().split('\n').slice(-SHOWN_LINES).join('\n');
      const message = `${shellLine(command)} fails in a copy with nothing broken. ${advice}:\n${end}`;
      throw new AftershockError('invalid_request', message);
    };
    const clean = await runUnbroken('Mend or leave out what fails');
    const limit = 60 + PATIENCE * clean.seconds;
    const trials: Trial[] = [];
    /** Where nothing fails, a selection that has been timed once need not run again. */
    const passed = new Map<string, Result>();
    for (const symbol of functions) {
      if (trials.length === sample) break;
      const file = join(copy.root, symbol.path);
      const [bytes, text] = [await readFile(file), (await snapshot.texts([symbol.path])).get(symbol.path)];
      const isSame = text === bytes.toString().replaceAll('\r\n', '\n');
      const broken = isSame && (await breakFunction(symbol, graph.file(symbol.path)?.language ?? '', text));
      if (!broken) continue;
      const { reading, selection } = await consequencesOf(repository, { diff: broken.diff });
      const runs = runsFor(wantedBy(reading, selection));
      const covered = new Set(runs.flatMap((run) => run.tests));
      const isAll = runs.some((run) => run.whole) || tests.every((path) => covered.has(path));
      await writeFile(file, broken.text);
      const whole = await copy.run(wholeRuns, limit);
      const key = JSON.stringify(runs.map(({ argv }) => argv));
      // Written again, so that the selection too pays for compiling it.
      await writeFile(file, broken.text);
      const part = isAll ? whole : (!whole.failed && passed.get(key)) || (await copy.run(runs, limit));
      await writeFile(file, bytes);
      if (!whole.failed) passed.set(key, part);
      const failing = whole.failed ? failingFiles(whole.output, tests) : [];
      const trial: Trial = {
        symbol: symbol.id,
        suiteFailed: whole.failed,
        selectionFailed: part.failed,
        failing,
        missed: isAll ? [] : failing.filter((path) => !covered.has(path)),
        selected: selection.tests
          .filter(({ path }) => covered.has(path))
          .map(({ path, probability }) => ({ path, probability })),
        suiteSeconds: rounded(whole.seconds, 2),
        selectionSeconds: rounded(part.seconds, 2),
      };
      // A run that left rows in a database can fail all later ones, which is no miss.
      if (isMiss(trial)) await runUnbroken('It passed at first, so a test is flaky or a run left something behind');
      trials.push(trial);
      options.onTrial?.(trial, trials.length);
    }
    return summarise(trials, tests.length);
  } finally {
    await copy.remove();
  }
}
