import { renderAnswer } from '../present/answer/markdown.ts';
import { AftershockError } from '../model/errors.ts';
import type { ChangeRequest, GraphAnswer, ImpactRequest } from '../model/impact.ts';
import { emptyAnswer } from './lookups.ts';
import { ABOUT_THE_WHOLE } from './question/intents.ts';
import { type Question, readQuestion } from './question/read-question.ts';
import type { Toolbox } from './run.ts';
import { namesChange, type Subject, subjectOf } from './subject.ts';
import type { Exchange } from './threads.ts';

/** The graph's answer, which every planner starts from and every failure falls back to. */
export interface Draft extends Partial<Subject> {
  /** Empty, and with no `change`, when neither the request nor its thread names one. */
  answer: GraphAnswer;
  question?: Question;
  /** What the request asks of any answer, whichever change it turns out to be about. */
  preferences: Pick<ChangeRequest, 'author' | 'fileBudget'>;
}

const NO_CHANGE = {
  code: 'no_change',
  message: 'The question names no file or symbol of the index, so no change was judged and no test selected.',
};

export async function draftAnswer(
  toolbox: Toolbox,
  request: ImpactRequest,
  earlier: readonly Exchange[],
): Promise<Draft> {
  const { repo: _repo, mode: _mode, thread: _thread, question: words, ...sent } = request;
  const text = words?.trim().toWellFormed();
  if (!text && !namesChange(sent)) {
    throw new AftershockError('invalid_request', 'Give at least one of files, symbols, diff, base and question.');
  }
  const question = text ? await readQuestion(toolbox, text, earlier) : undefined;
  const found = await subjectOf(toolbox, sent, question, earlier.at(-1)?.change);
  const [subject, refusals] = found && 'code' in found ? [undefined, [found]] : [found, []];
  const graph = subject?.answer ?? (await emptyAnswer(toolbox));

  const needsNone = question?.intents.some((intent) => ABOUT_THE_WHOLE.includes(intent));
  const warnings = [...refusals, ...(question?.warnings ?? []), ...(subject || needsNone ? [] : [NO_CHANGE])];
  const draft = { ...subject, question, preferences: { author: sent.author, fileBudget: sent.fileBudget } };
  if (warnings.length === 0) return { ...draft, answer: graph };
  const answer = { ...graph, warnings: [...warnings, ...graph.warnings] };
  return { ...draft, answer: subject ? { ...answer, answer: renderAnswer(answer) } : answer };
}

/** Whether the reply should end with the lists of breaks, files, tests and reviewers. */
export function wantsLists({ question, continued, supposed }: Draft): boolean {
  if (!question || supposed || question.intents.includes('impact')) return true;
  if (question.commits && question.intents.every((intent) => intent === 'source' || intent === 'risk')) return true;
  return question.intents.length === 0 && (!continued || question.more);
}
