import { AftershockError, type Warning } from '../model/errors.ts';
import type { ChangeRequest, GraphAnswer } from '../model/impact.ts';
import { symbolId } from '../model/symbol-id.ts';
import { impactOf } from './lookups.ts';
import type { Commits } from './question/commits.ts';
import type { Mention } from './question/look-up.ts';
import { named, type Question } from './question/read-question.ts';
import { diffOf, type SupposedEdit } from './question/supposed-edit.ts';
import type { Toolbox } from './run.ts';

/** The change that a request is about, judged. */
export interface Subject {
  change: ChangeRequest;
  answer: GraphAnswer;
  /** The change is that of the exchange before. */
  continued: boolean;
  /** The change is no real one, but a diff made for what the question supposes. */
  supposed?: SupposedEdit & { symbol: string };
}

export const namesChange = ({ files, symbols, diff, base, head }: ChangeRequest): boolean =>
  [files, symbols, diff, base, head].some((part) => part !== undefined);

function withMentions(change: ChangeRequest, mentions: readonly Mention[]): ChangeRequest {
  const both = (kind: 'files' | 'symbols') => {
    const all = [...new Set([...(change[kind] ?? []), ...named(mentions, kind)])];
    return all.length > 0 ? all : undefined;
  };
  return { ...change, files: both('files'), symbols: both('symbols') };
}

/** A change that was read into a question may not exist. That is no fault of the request. */
const tryImpactOf = (toolbox: Toolbox, change: ChangeRequest) =>
  impactOf(toolbox, change).catch((error: unknown) => {
    if (error instanceof AftershockError && error.status < 500) return error;
    throw error;
  });

async function ofCommits(toolbox: Toolbox, sent: ChangeRequest, commits: Commits): Promise<Subject | Warning> {
  const refusals: AftershockError[] = [];
  for (const reading of commits.readings) {
    const change = { ...sent, ...reading };
    const answer = await tryImpactOf(toolbox, change);
    if (!(answer instanceof AftershockError)) return { change, answer, continued: false };
    refusals.push(answer);
    if (answer.code !== 'unknown_ref') break;
  }
  const last = refusals.at(-1);
  if (last && last.code !== 'unknown_ref') return { code: last.code, message: last.message };
  return {
    code: 'unknown_name',
    message: `Git has no ref for ${JSON.stringify(commits.words)}. Give a base and a head.`,
  };
}

async function ofEdit(toolbox: Toolbox, about: ChangeRequest, edit: SupposedEdit): Promise<Subject | undefined> {
  const { symbols: [symbol, ...others] = [], ...rest } = about;
  if (!symbol || others.length > 0 || namesChange(rest)) return undefined;
  const diff = await diffOf(toolbox, symbol, edit);
  const change = { ...rest, diff: diff?.text };
  const answer = diff && (await tryImpactOf(toolbox, change));
  if (!answer || answer instanceof AftershockError) return undefined;
  // A symbol that shares its lines, or is defined twice, is not removed by cutting them.
  const done = answer.changed.some((row) => row.kind === edit.kind && symbolId(row.path, row.symbol) === diff.symbol);
  return done ? { change, answer, continued: false, supposed: { ...edit, symbol: diff.symbol } } : undefined;
}

/** The request's change and what its question names, or else the change that the thread is about. */
export async function subjectOf(
  toolbox: Toolbox,
  sent: ChangeRequest,
  question?: Question,
  before?: ChangeRequest,
): Promise<Subject | Warning | undefined> {
  const judged = async (change: ChangeRequest, continued = false) =>
    (question?.edit && (await ofEdit(toolbox, change, question.edit))) ?? {
      change,
      continued,
      answer: await impactOf(toolbox, change),
    };
  if (!question) return judged(sent);
  const { mentions, commits, intents } = question;
  // "Why is tests/test_auth.py selected?" asks about a change. It does not add that file to it.
  const asksAbout = intents.includes('why');
  if (namesChange(sent)) return judged(asksAbout ? sent : withMentions(sent, mentions));

  const { title = before?.title, author = before?.author, fileBudget = before?.fileBudget } = sent;
  const fresh = { title: sent.title, author, fileBudget };
  const meansOther = commits?.loose && (before !== undefined || (mentions.length > 0 && !asksAbout));
  const inGit = commits && !meansOther ? await ofCommits(toolbox, fresh, commits) : undefined;
  // In "drop the retry branch from X" git knows no such branch, and X is the change.
  if (inGit && !('code' in inGit && mentions.length > 0)) return inGit;
  if (before && (!question.movesOn || (asksAbout && mentions.length === 1)))
    return judged({ ...before, title, author, fileBudget }, true);
  // "Why does a.py depend on B?" asks about a.py under a change to B.
  const change = withMentions(fresh, asksAbout && mentions.length > 1 ? mentions.slice(1) : mentions);
  return namesChange(change) ? judged(change) : undefined;
}
