import { renderAnswer } from '../impact/answer/markdown.ts';
import { AftershockError } from '../model/errors.ts';
import type { ChangeRequest, GraphAnswer, ImpactRequest } from '../model/impact.ts';
import { emptyAnswer, impactOf } from './lookups.ts';
import { named, type Question, readQuestion } from './question/read-question.ts';
import type { Toolbox } from './run.ts';
import type { Exchange } from './threads.ts';

/** The graph's answer, which every planner starts from and every failure falls back to. */
export interface Draft {
  /** Absent when neither the request nor its thread names one. */
  change?: ChangeRequest;
  answer: GraphAnswer;
  question?: Question;
  /** The change is that of the exchange before. */
  continued: boolean;
  /** What the request asks of any answer, whichever change it turns out to be about. */
  preferences: Pick<ChangeRequest, 'author' | 'fileBudget'>;
}

const NO_CHANGE = {
  code: 'no_change',
  message: 'The question names no file or symbol of the index, so no change was judged and no test selected.',
};

const namesChange = ({ files, symbols, diff, base, head }: ChangeRequest) =>
  [files, symbols, diff, base, head].some((part) => part !== undefined);

function withMentions(change: ChangeRequest, question: Question): ChangeRequest {
  const both = (kind: 'files' | 'symbols') => {
    const all = [...new Set([...(change[kind] ?? []), ...named(question, kind)])];
    return all.length > 0 ? all : undefined;
  };
  return { ...change, files: both('files'), symbols: both('symbols') };
}

/** What to judge: the request's change and what its question names, or else the change that the thread is about. */
function subjectOf(sent: ChangeRequest, question?: Question, before?: ChangeRequest) {
  if (!question) return { change: sent, continued: false };
  // "Why is tests/test_auth.py selected?" asks about a change. It does not add that file to it.
  const asksAbout = question.intents.includes('why');
  if (namesChange(sent)) return { change: asksAbout ? sent : withMentions(sent, question), continued: false };
  // A mistyped name must not be answered as if it meant the change before.
  const movesOn = question.mentions.length + question.warnings.length > 0;
  const { title = before?.title, author = before?.author, fileBudget = before?.fileBudget } = sent;
  if (before && (asksAbout || !movesOn)) return { change: { ...before, title, author, fileBudget }, continued: true };
  const change = withMentions({ title: sent.title, author, fileBudget }, question);
  return { change: namesChange(change) ? change : undefined, continued: false };
}

export async function draftAnswer(toolbox: Toolbox, request: ImpactRequest, previous?: Exchange): Promise<Draft> {
  const { repo: _repo, mode: _mode, thread: _thread, question: words, ...sent } = request;
  const text = words?.trim().toWellFormed();
  if (!text && !namesChange(sent)) {
    throw new AftershockError('invalid_request', 'Give at least one of files, symbols, diff, base and question.');
  }
  const question = text ? await readQuestion(toolbox, text) : undefined;
  const { change, continued } = subjectOf(sent, question, previous?.change);
  const graph = change ? await impactOf(toolbox, change) : await emptyAnswer(toolbox);

  const aboutWhole = question?.intents.some((intent) => intent === 'hotspots' || intent === 'modules');
  const warnings = [...(question?.warnings ?? []), ...(change || aboutWhole ? [] : [NO_CHANGE])];
  const draft = { change, question, continued, preferences: { author: sent.author, fileBudget: sent.fileBudget } };
  if (warnings.length === 0) return { ...draft, answer: graph };
  const answer = { ...graph, warnings: [...warnings, ...graph.warnings] };
  return { ...draft, answer: change ? { ...answer, answer: renderAnswer(answer) } : answer };
}

/** Whether the reply should end with the lists of breaks, files, tests and reviewers. */
export function wantsLists({ question, continued }: Draft): boolean {
  if (!question || question.intents.includes('impact')) return true;
  return question.intents.length === 0 && !continued;
}
