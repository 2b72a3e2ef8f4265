import { MODULE } from '../../model/graph.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import * as found from '../../present/reply/found.ts';
import * as retell from '../../present/reply/retell.ts';
import { aboutLine, askBack, stillLine, subjectOf } from '../../present/reply/subject.ts';
import { fromGraph } from '../conclude.ts';
import type { Intent } from '../question/intents.ts';
import { named, type Question } from '../question/read-question.ts';
import { type Draft, wantsLists } from '../rank.ts';
import type { Input, Output, Run, ToolName } from '../run.ts';
import { CALLS_PER_TURN } from '../tool-calls.ts';
import type { Planner } from './planner.ts';

/** A section of the reply: words that are known already, or a tool call and how to put its result into words. */
type Part = string | { name: ToolName; input: object; tell(output: unknown): string };

const MOST_SUBJECTS = 4;
const ROWS = 12;
const MORE_ROWS = 100;
const SOURCE_LINES = 60;

const step = <Name extends ToolName>(name: Name, input: Input<Name>, tell: (output: Output<Name>) => string): Part => ({
  name,
  input,
  tell,
});

/** What "it" means: what was named, or the symbols that a diff changes. */
function codeIn({ change, answer }: Draft): string[] {
  const { targets = [] } = change ? subjectOf(change, answer) : {};
  // The index may stand before the change, and then lacks what that added.
  const edited = answer.changed.filter(({ kind }) => kind !== 'added' && kind !== 'comment');
  const ids = edited.map(({ path, symbol }) => (symbol && symbol !== MODULE ? symbolId(path, symbol) : path));
  return targets.length > 0 ? targets : [...new Set(ids)];
}

function partsByIntent(draft: Draft, question: Question): Record<Intent, () => Part[]> {
  const { answer } = draft;
  const rows = question.more ? MORE_ROWS : ROWS;
  const mentioned = question.mentions.flatMap(({ matches }) => matches);
  const all = mentioned.length > 0 ? mentioned : codeIn(draft);
  const kindOf = (id: string) => (id.includes('#') ? 'symbols' : id.endsWith('/') ? 'folders' : 'files');
  const { symbols = [], files = [], folders = [] } = Object.groupBy(all.slice(0, MOST_SUBJECTS), kindOf);
  const cut = all.length > MOST_SUBJECTS ? [retell.firstOf(MOST_SUBJECTS, all.length)] : [];
  const [starts = [], ends = []] = question.mentions.flatMap((one) => (one.kind === 'symbols' ? [one.matches] : []));
  const relates = question.intents.includes('why') && mentioned.length > 0;
  const retold = (words: string) => (wantsLists(draft) || relates ? [] : [words]);
  const around = (symbol: string, relations: Input<'neighbors'>['relations'], direction: 'in' | 'out', verb: string) =>
    step('neighbors', { symbol, relations, direction, limit: MORE_ROWS }, (output) => found.neighbors(verb, output));
  const contents = () => [
    ...files.map((file) => around(symbolId(file, MODULE), ['contains'], 'out', 'defines')),
    ...folders.map((match) => step('list_files', { match, limit: rows }, (output) => found.contents(match, output))),
  ];

  return {
    help: () => [retell.HELP],
    survey: () => [retell.NO_SURVEY],
    hotspots: () => [step('hotspots', { limit: rows }, found.hotspots)],
    modules: () => [step('module_map', { limit: rows }, found.modules)],
    path: () =>
      starts.flatMap((a) => ends.map((b) => step('path_between', { a, b }, (path) => found.path(a, b, path)))),
    why() {
      if (!relates) return question.intents.length === 1 ? [retell.risk(answer)] : [];
      const asked = question.mentions.slice(0, 1);
      const changed = codeIn(draft)
        .filter((id) => id.includes('#'))
        .slice(0, MOST_SUBJECTS);
      const chain = (a: string, b: string) =>
        step('path_between', { a, b, mode: 'calls' }, (path) => (path.found ? found.path(a, b, path) : ''));
      return [
        ...asked.flatMap(({ matches }) => matches.map((id) => retell.standing(answer, id))),
        ...named(asked, 'symbols').flatMap((a) => changed.flatMap((b) => (a === b ? [] : chain(a, b)))),
      ];
    },
    source: () => [
      ...symbols.map((symbol) => step('read_source', { symbol, limit: SOURCE_LINES }, found.source)),
      ...contents(),
      ...cut,
    ],
    members: () => [...symbols.map((symbol) => around(symbol, ['contains'], 'out', 'defines')), ...contents(), ...cut],
    family: () =>
      symbols.flatMap((symbol) => [
        around(symbol, ['inherits', 'overrides'], 'in', 'is directly extended or overridden by'),
        around(symbol, ['inherits', 'overrides'], 'out', 'directly extends or overrides'),
      ]),
    callees: () => [
      ...symbols.map((symbol) => step('what_it_calls', { symbol, limit: rows }, found.callees)),
      ...files.map((file) => around(symbolId(file, MODULE), ['imports'], 'out', 'imports')),
      ...cut,
    ],
    callers: () => [
      ...symbols.map((symbol) => step('who_calls', { symbol, limit: rows }, found.callers)),
      ...files.map((file) => step('call_graph_traverse', { file, hops: 1, limit: rows }, found.dependents)),
      ...(folders.length > 0 ? [retell.users(answer, rows)] : []),
      ...cut,
    ],
    history: () =>
      [...new Set([...files, ...symbols.map((id) => splitSymbolId(id).path)])].map((file) =>
        step('co_change_neighbors', { file, limit: rows }, found.history),
      ),
    files: () => retold(retell.files(answer)),
    tests: () => retold(retell.tests(answer, rows)),
    command: () => retold(retell.command(answer)),
    reviewers: () => retold(retell.reviewers(answer)),
    risk: () => retold(retell.risk(answer)),
    impact: () => [],
  };
}

/** The sections of the reply. It opens by naming its subject, or closes by saying that the subject stays. */
function plan(draft: Draft): Part[] {
  const { question, change, answer, doubt, kept } = draft;
  const stays = kept ? [stillLine(kept)] : [];
  if (doubt) return [askBack(doubt, kept)];
  if (!question) return change ? [aboutLine(subjectOf(change, answer))] : [retell.NO_SUBJECT, ...stays];
  const byIntent = partsByIntent(draft, question);
  const isUnjudged = answer.warnings.some(({ code }) => code === 'no_change');
  const parts = isUnjudged ? [] : question.intents.flatMap((intent) => byIntent[intent]()).slice(0, CALLS_PER_TURN);
  if (!change) return [...(parts.length > 0 ? parts : [retell.NO_SUBJECT]), ...stays];
  const outcome = change.suppose && wantsLists(draft) ? [retell.outcome(answer)] : [];
  return [aboutLine(subjectOf(change, answer)), ...outcome, ...parts];
}

/** Answers from the words of a question, with no model: one turn of tool calls, then their results in words. */
export function keylessPlanner(run: Run): Planner {
  const idOf = (position: number) => `call_${position + 1}`;
  return {
    open: ({ question }) => [{ role: 'user', content: question?.text ?? '' }],
    async next({ draft, messages, findings }) {
      const parts = plan(draft);
      const calls = parts.flatMap((part, position) =>
        typeof part === 'string'
          ? []
          : { type: 'tool_use' as const, id: idOf(position), name: part.name, input: part.input },
      );
      if (messages.length === 1 && calls.length > 0) return { role: 'assistant', content: calls };
      const told = parts.map((part, position) => {
        if (typeof part === 'string') return part;
        const finding = findings.find(({ call }) => call.id === idOf(position));
        return finding ? part.tell(finding.output) : retell.notFound(part.input);
      });
      const text = told.filter(Boolean).join('\n\n');
      run.emit({ event: 'text', data: { delta: text } });
      return { role: 'assistant', content: text };
    },
    room: () => Infinity,
    conclude: async ({ draft }, text) => fromGraph(draft, text),
  };
}
