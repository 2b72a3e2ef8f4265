import type { MessageParam, ToolUseBlockParam } from '@anthropic-ai/sdk/resources/messages';
import { prose, withoutEmbeds } from '../present/escape.ts';
import { renderAnswer } from '../present/answer/markdown.ts';
import { ChangeRequest, type GraphAnswer } from '../model/impact.ts';
import { aboutLine, stillLine, subjectOf } from '../present/reply/subject.ts';
import { amend, unrecognizedPaths } from './amend.ts';
import { PlannerFailure } from './failure.ts';
import { answerIn } from './lookups.ts';
import { FROM_THE_CHANGE } from './question/intents.ts';
import { type Draft, wantsLists } from './rank.ts';
import type { Output, Toolbox } from './run.ts';
import { splitVerdict } from './verdict.ts';

/** A tool call that was answered, with all of its result. */
export interface Finding {
  call: ToolUseBlockParam;
  output: unknown;
}

export interface Investigation {
  draft: Draft;
  messages: MessageParam[];
  findings: Finding[];
}

export interface Conclusion {
  change?: ChangeRequest;
  answer: GraphAnswer;
  mode: 'graph' | 'agent';
  explanation?: string;
  unrecognized: string[];
  /** The code of the failure, when the graph's answer stands in for the planner's. */
  fallback?: string;
}

const UNREADABLE = {
  code: 'model_verdict_ignored',
  message: "The model's changes to the lists could not be read, so the lists are the graph's.",
};

/** These limit the lists of a change, and say nothing about a reply such as a symbol's source or members. */
const ABOUT_LISTS = new Set(['no_change', 'unresolved_uses', 'run_all', 'unseen_file']);

function warningsFor({ answer, change, question }: Draft, explanation?: string) {
  const usesLists = !explanation || (change && question?.intents.some((intent) => FROM_THE_CHANGE.includes(intent)));
  return answer.warnings.filter(({ code }) => usesLists || !ABOUT_LISTS.has(code));
}

/** The graph's answer, led by a reply in words. A reply to a narrow question gets only the warnings after it. */
export function fromGraph(draft: Draft, explanation?: string): Conclusion {
  const { change, answer } = draft;
  const listed = change && (wantsLists(draft) || !explanation);
  const rest = listed
    ? [renderAnswer(answer)]
    : warningsFor(draft, explanation).map(({ message }) => `> ${prose(message)}`);
  const text = [explanation, ...rest].filter(Boolean).join('\n\n') || answer.answer;
  return { change, answer: { ...answer, answer: text }, mode: 'graph', explanation, unrecognized: [] };
}

/** When the question named no change, the last that the model put to `impact_of` takes its place. */
function adopt({ draft, findings }: Investigation): Draft {
  const explored = findings.findLast(({ call }) => call.name === 'impact_of');
  if (draft.change || !explored) return draft;
  const change = { ...ChangeRequest.strip().parse(explored.call.input), ...draft.preferences };
  return { ...draft, change, answer: answerIn(explored.output as Output<'impact_of'>) };
}

function subjectLine({ question, change, answer, kept }: Draft): string | undefined {
  return question && (change ? aboutLine(subjectOf(change, answer)) : kept && stillLine(kept));
}

/** Turns a model's closing message into the answer. The budgets and guarantees are enforced here, not in a prompt. */
export async function fromModel(toolbox: Toolbox, state: Investigation, text: string): Promise<Conclusion> {
  const { words, verdict: read } = splitVerdict(text);
  const verdict = read === 'unreadable' ? undefined : read;
  if (!words && !verdict) throw new PlannerFailure('model_cut_off', 'The model gave an empty reply.');

  const draft = adopt(state);
  const amended = verdict && draft.change ? await amend(toolbox, draft, verdict) : draft.answer;
  const answer = read === 'unreadable' ? { ...amended, warnings: [UNREADABLE, ...amended.warnings] } : amended;
  return {
    ...fromGraph({ ...draft, answer }, [withoutEmbeds(words), subjectLine(draft)].filter(Boolean).join('\n\n')),
    mode: 'agent',
    unrecognized: await unrecognizedPaths(toolbox, answer, words, verdict),
  };
}
