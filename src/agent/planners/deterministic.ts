import type { MessageParam } from '@anthropic-ai/sdk/resources/messages';
import { prose } from '../../impact/answer/escape.ts';
import { MODULE } from '../../model/graph.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { fromGraph } from '../conclude.ts';
import type { Draft } from '../draft.ts';
import type { Intent } from '../question/intents.ts';
import { named } from '../question/read-question.ts';
import type { Run } from '../run.ts';
import { CALLS_PER_TURN } from '../tool-calls.ts';
import { blocksOf, type Planner } from './planner.ts';
import * as retell from './retell.ts';
import * as steps from './steps.ts';

/** A section of the reply: words that are known already, or a tool call that will give them. */
type Part = string | steps.Step;

const MOST_SUBJECTS = 4;

const NOT_UNDERSTOOD =
  'Without a model I can answer questions such as: who calls it, what does it call, which tests cover it, who should ' +
  'review it, what changes with it, is it risky, why is a file listed, and how does one symbol reach another.';

/** What "it" means in a question that names nothing. */
function changeSubjects({ change, answer }: Draft) {
  const given = new Set(change?.files);
  const rows = answer.changed.filter(({ kind }) => kind !== 'added' && kind !== 'removed' && kind !== 'renamed');
  const isWhole = ({ path, symbol }: { path: string; symbol: string }) =>
    !symbol || symbol === MODULE || given.has(path);
  return {
    files: [...new Set(rows.filter(isWhole).map(({ path }) => path))].slice(0, MOST_SUBJECTS),
    symbols: rows.flatMap((row) => (isWhole(row) ? [] : symbolId(row.path, row.symbol))).slice(0, MOST_SUBJECTS),
  };
}

function plan(draft: Draft): Part[] {
  const { question, answer, change } = draft;
  if (!question) return [];
  const mentioned = { files: named(question, 'files'), symbols: named(question, 'symbols') };
  const subjects = [...mentioned.files, ...mentioned.symbols];
  const { files, symbols } = subjects.length > 0 ? mentioned : changeSubjects(draft);
  const [starts = [], ends = []] = question.mentions.flatMap(({ kind, matches }) =>
    kind === 'symbols' ? [matches] : [],
  );
  const asks = (intent: Intent) => question.intents.includes(intent);
  const retold = (words: string) => (change && !asks('impact') && !(asks('why') && subjects.length > 0) ? [words] : []);

  const byIntent: Record<Intent, () => Part[]> = {
    path: () => starts.flatMap((a) => ends.map((b) => steps.path(a, b))),
    why: () => {
      if (subjects.length === 0) return question.intents.length === 1 ? retold(retell.risk(answer)) : [];
      const chains = changeSubjects(draft).symbols.flatMap((b) =>
        symbols.flatMap((a) => (a === b ? [] : steps.path(a, b))),
      );
      return [...subjects.map((subject) => retell.standing(answer, subject)), ...chains];
    },
    source: () => [
      ...symbols.map((symbol) => steps.source({ symbol })),
      ...files.map((file) => steps.source({ file })),
    ],
    callers: () => [...symbols.map(steps.callers), ...files.map(steps.dependents)],
    callees: () => [...symbols.map(steps.callees), ...files.map(steps.imports)],
    history: () => [...new Set([...files, ...symbols.map((id) => splitSymbolId(id).path)])].map(steps.history),
    tests: () => retold(retell.tests(answer)),
    reviewers: () => retold(retell.reviewers(answer)),
    risk: () => retold(retell.risk(answer)),
    hotspots: () => [steps.hotspots()],
    modules: () => [steps.modules()],
    impact: () => [],
  };
  const parts = question.intents.flatMap((intent) => byIntent[intent]());
  if (parts.length > 0) return parts.slice(0, CALLS_PER_TURN);
  if (change) return draft.continued && !asks('impact') ? [NOT_UNDERSTOOD, steps.search(question.text)] : [];
  const ambiguous = question.warnings.some(({ code }) => code === 'ambiguous_name');
  return ambiguous ? ['Several symbols or files have that name.'] : [steps.search(question.text)];
}

const callId = (position: number) => `call_${position + 1}`;

function describe(part: Part, position: number, results: MessageParam | undefined): string {
  if (typeof part === 'string') return part;
  const result = blocksOf(results)
    .filter((block) => block.type === 'tool_result')
    .find((block) => block.tool_use_id === callId(position));
  if (typeof result?.content !== 'string') throw new Error(`The call of ${part.name} has no result.`);
  return result.is_error ? prose(result.content) : part.describe(JSON.parse(result.content));
}

/** Answers from the words of a question, with no model: one turn of tool calls, then their results in words. */
export function deterministicPlanner(run: Run, draft: Draft): Planner {
  const parts = plan(draft);
  const calls = parts.flatMap((part, position) =>
    typeof part === 'string'
      ? []
      : { type: 'tool_use' as const, id: callId(position), name: part.name, input: part.input },
  );
  return {
    open: () => [{ role: 'user', content: draft.question?.text ?? '' }],
    async next(messages) {
      if (messages.length === 1 && calls.length > 0) return { role: 'assistant', content: calls };
      const text = parts.map((part, position) => describe(part, position, messages.at(-1))).join('\n\n');
      if (text) run.emit({ event: 'text', data: { delta: text } });
      return { role: 'assistant', content: text };
    },
    conclude: async (text) => fromGraph(draft, text),
  };
}
