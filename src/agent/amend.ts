import { DEFAULT_FILE_BUDGET, type GraphAnswer, type RankedFile, RISK_LEVELS } from '../model/impact.ts';
import { filesNamed, type KnownFile } from './lookups.ts';
import type { Draft } from './rank.ts';
import type { Toolbox } from './run.ts';
import type { Verdict } from './verdict.ts';

/** For a file that the ranker does not place among its runners-up. A model's say-so is no probability. */
const UNRANKED_PROBABILITY = 0.01;
const CITED_PATH = /`([\w@.-]+(?:\/[\w@.-]+)+\.[A-Za-z]\w{0,7})(?:[#:][^`\s]*)?`/g;

type Choice = KnownFile & { reason: string };

const credited = (reason: string | undefined) => `model: ${reason || 'named it, and gave no reason'}`;

function meanings(files: readonly KnownFile[], written: string): KnownFile[] {
  const path = written.replaceAll('\\', '/').replace(/^\.?\//, '');
  const exact = files.filter((file) => file.path === path);
  return exact.length > 0 ? exact : files.filter((file) => file.path.endsWith(`/${path}`));
}

/** The paths that a reply cites or its verdict names, and that the repository and the change do not have. */
export async function unrecognizedPaths(toolbox: Toolbox, answer: GraphAnswer, words: string, verdict?: Verdict) {
  const cited = [...words.matchAll(CITED_PATH)].map(([, path = '']) => path);
  const listed = [...(verdict?.files ?? []), ...(verdict?.tests ?? [])].map(({ path }) => path);
  const changed = new Set(answer.changed.map(({ path }) => path));
  const paths = [...new Set([...listed, ...cited])].filter((path) => !changed.has(path));
  const known = await filesNamed(toolbox, paths);
  return paths.filter((path) => meanings(known, path).length === 0);
}

function reordered(ranked: RankedFile[], picks: Choice[], wider: RankedFile[], budget: number): RankedFile[] {
  const first = picks.map(({ path, reason }) => {
    const known = [...ranked, ...wider].find((file) => file.path === path);
    return {
      path,
      probability: known?.probability ?? UNRANKED_PROBABILITY,
      reasons: [reason, ...(known?.reasons ?? [])],
    };
  });
  return [...first, ...ranked.filter(({ path }) => !picks.some((pick) => pick.path === path))].slice(0, budget);
}

/** Applies a verdict. It can reorder and add files within the budget, add tests and raise the risk, and nothing else. */
export async function amend(toolbox: Toolbox, draft: Draft, verdict: Verdict): Promise<GraphAnswer> {
  const { answer, runnersUp = [], preferences } = draft;
  const known = await filesNamed(
    toolbox,
    [...verdict.files, ...verdict.tests].map(({ path }) => path),
  );
  const picksOf = (named: Verdict['files'], taken: readonly { path: string }[]): Choice[] => {
    const seen = new Set(taken.map(({ path }) => path));
    return named.flatMap(({ path, reason }) => {
      const [file, ...others] = meanings(known, path);
      if (!file || others.length > 0 || seen.has(file.path)) return [];
      seen.add(file.path);
      return { ...file, reason: credited(reason) };
    });
  };

  const picks = picksOf(verdict.files, answer.changed);
  const budget = preferences.fileBudget ?? DEFAULT_FILE_BUDGET;
  const tests = picksOf(verdict.tests, answer.tests).filter(({ test }) => test);
  const { risk } = verdict;
  const raises = risk && RISK_LEVELS.indexOf(risk.level) > RISK_LEVELS.indexOf(answer.risk.level);

  return {
    ...answer,
    files: reordered(
      answer.files,
      picks.filter(({ source }) => source),
      runnersUp,
      budget,
    ),
    companions: reordered(
      answer.companions,
      picks.filter(({ source }) => !source),
      runnersUp,
      budget,
    ),
    tests: [
      ...answer.tests,
      ...tests.map(({ path, reason }) => ({ path, names: [], reasons: [reason], evidence: 'fallback' as const })),
    ],
    risk: raises
      ? { ...answer.risk, level: risk.level, reasons: [credited(risk.reason), ...answer.risk.reasons] }
      : answer.risk,
  };
}
