import { AftershockError, type Warning } from '../model/errors.ts';
import type { ChangeRequest, GraphAnswer, ImpactRequest, RankedFile, Subject } from '../model/impact.ts';
import { splitPasted } from '../model/pasted-diff.ts';
import { renderAnswer } from '../present/answer/markdown.ts';
import { subjectOf, targetsOf } from '../present/reply/subject.ts';
import { answerIn, emptyAnswer } from './lookups.ts';
import { type Doubt, doubtIn } from './question/ask-back.ts';
import { ABOUT_THE_WHOLE } from './question/intents.ts';
import { withHeader } from './question/pasted-hunk.ts';
import { named, type Question, readQuestion } from './question/read-question.ts';
import type { Toolbox } from './run.ts';
import type { Exchange } from './threads.ts';

/** The graph's answer, which every planner starts from and every failure falls back to. */
export interface Draft {
  /** The change that was judged. Without one, `answer` is empty. */
  change?: ChangeRequest;
  answer: GraphAnswer;
  /** The files that rank next, for a model that names one of them. */
  runnersUp?: RankedFile[];
  /** The thread's subject, where this exchange is not about it and leaves it as it is. */
  kept?: Subject;
  question?: Question;
  /** It is not clear which code the question is about. */
  doubt?: Doubt;
  /** What the request asks of any answer, whichever change it turns out to be about. */
  preferences: Pick<ChangeRequest, 'author' | 'fileBudget'>;
}

const RUNNERS_UP = 100;
const NO_CHANGE = {
  code: 'no_change',
  message: 'The question names no file or symbol for certain, so no change was judged and no test selected.',
};
const LOOSE_HUNK = {
  code: 'unplaced_hunk',
  message:
    'The pasted lines were not judged, since no single file holds them. Name their file, or paste the whole diff.',
};

const namesChange = ({ files, symbols, diff, base, head, suppose }: ChangeRequest): boolean =>
  [files, symbols, diff, base, head, suppose].some((part) => part !== undefined);

function withMentions(change: ChangeRequest, mentions: Question['mentions']): ChangeRequest {
  const both = (kind: 'files' | 'symbols') => {
    const all = [...new Set([...(change[kind] ?? []), ...named(mentions, kind)])];
    return all.length > 0 ? all : undefined;
  };
  return { ...change, files: both('files'), symbols: both('symbols') };
}

/** The change as the question supposes it, and then as it is, in case that edit cannot be made. */
function withEdit(change: ChangeRequest, { edit }: Question): ChangeRequest[] {
  const targets = targetsOf(change);
  if (!edit || targets.length === 0) return [change];
  const suppose = targets.map((target) => ({
    target,
    edit: edit.edit,
    ...(targets.length === 1 && edit.to && { to: edit.to }),
  }));
  return [{ ...change, files: undefined, symbols: undefined, suppose }, change];
}

/**
 * The changes that a question may be about, to be tried in order. Only what was sent, written as code or picked
 * replaces the thread's subject, `before`.
 */
function changesMeant(question: Question, sent: ChangeRequest, before?: ChangeRequest): ChangeRequest[] {
  const { mentions, doubtful, commits, intents, topic } = question;
  // "Why is tests/test_auth.py selected?" asks about a change. It does not add that file to it.
  const relates = intents.includes('why');
  if (namesChange(sent)) return withEdit(relates ? sent : withMentions(sent, mentions), question);
  if (doubtful.length > 0 && (mentions.length === 0 || question.edit)) return [];
  const fresh = {
    title: sent.title,
    author: sent.author ?? before?.author,
    fileBudget: sent.fileBudget ?? before?.fileBudget,
  };
  const inGit = commits && !(commits.loose && (before || mentions.length > 0)) ? commits.readings : [];
  const refs = inGit.map((reading) => ({ ...fresh, ...reading }));
  if (mentions.length > 0 && !(relates && mentions.length === 1 && (before || refs.length > 0))) {
    // "Why does a.py depend on B?" asks about a.py under a change to B.
    return [
      ...refs,
      ...withEdit(withMentions(fresh, mentions.slice(relates && mentions.length > 1 ? 1 : 0)), question),
    ];
  }
  if (refs.length > 0 || !before || topic.length > 0) return refs;
  return withEdit({ ...before, ...fresh, title: sent.title ?? before.title }, question);
}

/** Works out what a request is about, and gives the graph's answer for it. */
export async function rank(
  toolbox: Toolbox,
  request: ImpactRequest,
  earlier: readonly Exchange[],
  withModel: boolean,
): Promise<Draft> {
  const { repo: _repo, mode: _mode, thread: _thread, question: asked = '', ...sent } = request;
  const { words, diff: pasted } = splitPasted(asked.toWellFormed());
  if (!words && !pasted && !namesChange(sent)) {
    throw new AftershockError(
      'invalid_request',
      'Give at least one of files, symbols, diff, base, suppose and question.',
    );
  }
  const last = earlier.findLast(({ change }) => change);
  const preferences = {
    author: sent.author ?? last?.change?.author,
    fileBudget: sent.fileBudget ?? last?.change?.fileBudget,
  };
  const warnings: Warning[] = [];
  async function judged(change: ChangeRequest) {
    const output = await toolbox.call('impact_of', { ...change, depth: 0, runnersUp: withModel ? RUNNERS_UP : 0 });
    const answer = { ...answerIn(output), warnings: [...warnings, ...output.warnings] };
    if (warnings.length > 0) answer.answer = renderAnswer(answer);
    return { change, answer, runnersUp: output.runnersUp, preferences };
  }
  async function unjudged(question?: Question, doubt?: Doubt): Promise<Draft> {
    const empty = await emptyAnswer(toolbox);
    const kept = last?.change && subjectOf(last.change, last.answer);
    return { answer: { ...empty, warnings: [...warnings, ...empty.warnings] }, kept, question, doubt, preferences };
  }

  const hasSubject = namesChange(sent) || pasted !== undefined || last !== undefined;
  const question = words ? await readQuestion(toolbox, words, hasSubject, earlier.at(-1)) : undefined;
  if (pasted) {
    const diff = await withHeader(toolbox, pasted, [
      ...(sent.files ?? []),
      ...named(question?.mentions ?? [], 'files'),
    ]);
    if (!diff) warnings.push(LOOSE_HUNK);
    else if (!sent.diff?.includes(diff)) sent.diff = (sent.diff?.replace(/\n?$/, '\n') ?? '') + diff;
    if (!namesChange(sent)) return unjudged();
  }
  if (!question) return judged(sent);
  warnings.push(...question.warnings);
  if (!namesChange(sent) && question.intents.some((intent) => ABOUT_THE_WHOLE.includes(intent)))
    return unjudged(question);

  const changes = changesMeant(question, sent, last?.change);
  for (const [position, change] of changes.entries()) {
    try {
      return { ...(await judged(change)), question };
    } catch (error) {
      // A change that was read into a question may not exist. That is no fault of the request.
      const isLast = position === changes.length - 1;
      if (!(error instanceof AftershockError) || error.status >= 500 || (isLast && namesChange(sent))) throw error;
      if (error.code !== 'unknown_ref') warnings.push({ code: error.code, message: error.message });
      else if (isLast)
        warnings.push({
          code: 'unknown_name',
          message: `Git has no ref for ${JSON.stringify(question.commits?.words ?? change.head ?? change.base)}.`,
        });
    }
  }
  warnings.push(NO_CHANGE);
  const isUnclear = question.doubtful.length + question.topic.length > 0;
  return unjudged(question, isUnclear ? await doubtIn(toolbox, question) : undefined);
}

/** Whether the reply should end with the lists of breaks, files, tests and reviewers. */
export function wantsLists({ question }: Draft): boolean {
  if (!question || question.edit || question.intents.length === 0 || question.intents.includes('impact')) return true;
  return question.commits !== undefined && question.intents.every((intent) => intent === 'source' || intent === 'risk');
}
