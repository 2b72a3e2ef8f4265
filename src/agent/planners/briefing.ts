import { diffWithoutValues } from '../../contracts/settings/secrets.ts';
import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { DEFAULT_FILE_BUDGET, type GraphAnswer } from '../../model/impact.ts';
import type { AgentSettings } from '../../model/settings.ts';
import { prompt } from '../prompts.ts';
import type { Draft } from '../rank.ts';
import type { Exchange } from '../threads.ts';

const DIFF_CHARACTERS = 24_000;
const LIST_ROWS = 25;
const REMEMBERED_EXCHANGES = 8;
const REMEMBERED_CHARACTERS = 6000;
const DEFAULT_QUESTION = 'What does this change break, which tests must run, and who should review it?';

/** JSON with no `<` in it, so that no text from a repository can close the tag that it stands in. */
const asData = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

const clip = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}\n… ${text.length - most} more characters` : text;

const head = <T>(rows: readonly T[], most = LIST_ROWS): (T | string)[] =>
  rows.length > most ? [...rows.slice(0, most), `… ${rows.length - most} more`] : [...rows];

function digest({ answer: _summary, ...answer }: GraphAnswer) {
  return {
    ...answer,
    changed: head(answer.changed),
    breaks: head(answer.breaks),
    tests: head(answer.tests.map(({ path, reasons }) => ({ path, reasons: reasons.slice(0, 1) }))),
    untested: head(answer.untested),
    warnings: head(answer.warnings),
  };
}

/** Earlier exchanges come back as question and answer only. Their tool results may be stale, and cost the most. */
function recall({ request, answer }: Exchange): MessageParam[] {
  return [
    { role: 'user', content: request.question?.trim() || DEFAULT_QUESTION },
    { role: 'assistant', content: clip(answer.answer, REMEMBERED_CHARACTERS) },
  ];
}

/** What Claude starts from: the thread so far, the change, the graph's answer and the question. */
export function briefing(draft: Draft, earlier: readonly Exchange[], settings: AgentSettings): MessageParam[] {
  const {
    diff,
    files,
    symbols,
    suppose,
    base,
    head: tip,
    title,
    fileBudget = draft.preferences.fileBudget,
  } = draft.change ?? {};
  const change = {
    title,
    base,
    head: tip,
    files: files && head(files),
    symbols: symbols && head(symbols),
    suppose: suppose && head(suppose),
    diff: diff && clip(diffWithoutValues(diff), DIFF_CHARACTERS),
  };
  const content = prompt('question', {
    change: asData(draft.change ? change : null),
    graphAnswer: asData(draft.change ? digest(draft.answer) : { warnings: draft.answer.warnings }),
    question: draft.question?.text ?? DEFAULT_QUESTION,
    fileBudget: fileBudget ?? DEFAULT_FILE_BUDGET,
    toolTurns: settings.maxTurns - 1,
    sourceBudget: settings.sourceBudget,
  });
  return [...earlier.slice(-REMEMBERED_EXCHANGES).flatMap(recall), { role: 'user', content }];
}
