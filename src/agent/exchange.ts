import type { ChangeRequest, ImpactAnswer, ImpactRequest } from '../model/impact.ts';
import type { Exchange } from './threads.ts';

// Every request is kept for days, so a thread holds enough to show an answer again, and not all of a huge one.
const KEPT_ROWS = 200;
const KEPT_TEST_NAMES = 10;
const KEPT_DIFF_CHARACTERS = 200_000;
const SHOWN_DIFF_CHARACTERS = 2000;

function keptAnswer(answer: ImpactAnswer): ImpactAnswer {
  const cut = (['changed', 'breaks', 'tests', 'untested', 'unseen'] as const).filter(
    (list) => answer[list].length > KEPT_ROWS,
  );
  const sizes = cut.map((list) => `${answer[list].length} in "${list}"`).join(', ');
  const message = `A thread keeps ${KEPT_ROWS} rows of a list, and this answer had ${sizes}. Ask again for all of them.`;
  return {
    ...answer,
    changed: answer.changed.slice(0, KEPT_ROWS),
    breaks: answer.breaks.slice(0, KEPT_ROWS),
    tests: answer.tests.slice(0, KEPT_ROWS).map((test) => ({ ...test, names: test.names.slice(0, KEPT_TEST_NAMES) })),
    untested: answer.untested.slice(0, KEPT_ROWS),
    unseen: answer.unseen.slice(0, KEPT_ROWS),
    warnings: cut.length > 0 ? [...answer.warnings, { code: 'thread_cut', message }] : answer.warnings,
  };
}

/** A diff too large to keep is remembered by its files, which can only widen a later answer. */
function keptChange(change: ChangeRequest, answer: ImpactAnswer): ChangeRequest {
  if ((change.diff?.length ?? 0) <= KEPT_DIFF_CHARACTERS) return change;
  return { ...change, diff: undefined, files: [...new Set(answer.changed.map(({ path }) => path))].slice(0, 20_000) };
}

export function exchangeOf(request: ImpactRequest, change: ChangeRequest | undefined, answer: ImpactAnswer): Exchange {
  return {
    at: new Date().toISOString(),
    request: { ...request, diff: request.diff?.slice(0, SHOWN_DIFF_CHARACTERS) },
    change: change && keptChange(change, answer),
    answer: keptAnswer(answer),
  };
}
