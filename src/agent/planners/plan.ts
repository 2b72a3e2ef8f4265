import { MODULE } from '../../model/graph.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { type Draft, wantsLists } from '../draft.ts';
import type { Intent } from '../question/intents.ts';
import { topicOf } from '../question/names.ts';
import { named, type Question, SHOWN_CANDIDATES } from '../question/read-question.ts';
import { CALLS_PER_TURN } from '../tool-calls.ts';
import * as retell from '../../present/reply/retell.ts';
import * as steps from '../../present/reply/steps.ts';

/** A section of the reply: words that are known already, or a tool call that will give them. */
export type Part = string | steps.Step;

const MOST_SUBJECTS = 4;
const ROWS = 12;
const MORE_ROWS = 100;

/** What "it" means in a question that names nothing. */
function changeSubjects({ change, answer }: Draft) {
  const given = new Set(change?.files);
  // The index may stand after a change, and then lacks what that removed.
  const kept = answer.changed.filter(({ kind }) => kind !== 'added' && kind !== 'removed' && kind !== 'renamed');
  const rows = kept.length > 0 ? kept : answer.changed.filter(({ kind }) => kind !== 'added').slice(0, 1);
  const isWhole = ({ path, symbol }: { path: string; symbol: string }) =>
    !symbol ||
    symbol === MODULE ||
    given.has(path) ||
    [...given].some((folder) => folder.endsWith('/') && path.startsWith(folder));
  return {
    files: [...new Set(rows.filter(isWhole).map(({ path }) => path))].slice(0, MOST_SUBJECTS),
    symbols: rows.flatMap((row) => (isWhole(row) ? [] : symbolId(row.path, row.symbol))).slice(0, MOST_SUBJECTS),
  };
}

function partsByIntent(draft: Draft, question: Question, rows: number): Record<Intent, () => Part[]> {
  const { answer, change } = draft;
  const mentioned = { files: named(question.mentions, 'files'), symbols: named(question.mentions, 'symbols') };
  const subjects = [...mentioned.files, ...mentioned.symbols];
  const { files: places, symbols } = subjects.length > 0 ? mentioned : changeSubjects(draft);
  const { files = [], folders = [] } = Object.groupBy(places, (path) => (path.endsWith('/') ? 'folders' : 'files'));
  const [starts = [], ends = []] = question.mentions.flatMap(({ kind, matches }) =>
    kind === 'symbols' ? [matches] : [],
  );
  const asks = (intent: Intent) => question.intents.includes(intent);
  const retold = (words: string) =>
    change && !wantsLists(draft) && !(asks('why') && subjects.length > 0) ? [words] : [];

  return {
    help: () => [retell.HELP],
    survey: () => (subjects.length > 0 ? [] : [retell.NO_SURVEY]),
    path: () => starts.flatMap((a) => ends.map((b) => steps.path(a, b))),
    why: () => {
      if (asks('path')) return [];
      if (subjects.length === 0) return question.intents.length === 1 ? retold(retell.risk(answer)) : [];
      const asked = question.mentions.length > 1 && !draft.continued ? (question.mentions[0]?.matches ?? []) : subjects;
      const chains = changeSubjects(draft).symbols.flatMap((b) =>
        symbols.flatMap((a) => (a === b || !asked.includes(a) ? [] : steps.path(a, b, 'calls'))),
      );
      return [...asked.map((subject) => retell.standing(answer, subject)), ...chains];
    },
    source: () =>
      wantsLists(draft) && subjects.length === 0
        ? []
        : [
            ...symbols.map((symbol) => steps.source({ symbol })),
            ...files.map((file) => steps.members(symbolId(file, MODULE))),
            ...folders.map(steps.contents),
          ],
    members: () => [
      ...[...symbols, ...files.map((file) => symbolId(file, MODULE))].map(steps.members),
      ...folders.map(steps.contents),
    ],
    subtypes: () => symbols.map((symbol) => steps.hierarchy(symbol, 'in')),
    supertypes: () => symbols.map((symbol) => steps.hierarchy(symbol, 'out')),
    callers: () => [
      ...symbols.map(steps.callers),
      ...files.map(steps.dependents),
      ...(folders.length > 0 ? [retell.users(answer, rows)] : []),
    ],
    callees: () => [...symbols.map(steps.callees), ...files.map(steps.imports)],
    history: () => [...new Set([...files, ...symbols.map((id) => splitSymbolId(id).path)])].map(steps.history),
    log: () => (question.commits ? [] : [retell.NO_LOG]),
    tests: () => retold(retell.tests(answer, rows)),
    command: () => retold(retell.command(answer)),
    reviewers: () => retold(retell.reviewers(answer)),
    risk: () => retold(retell.risk(answer)),
    hotspots: () => [steps.hotspots()],
    modules: () => [steps.modules()],
    about: () => [steps.modules(), steps.hotspots()],
    impact: () => [],
  };
}

/** The reply to a question whose subject is unclear: things to choose from. */
function offers({ doubtful, commits, text }: Question): Part[] {
  const candidates = doubtful.flatMap(({ matches, others }) => (matches.length > 0 ? matches : others));
  const texts = doubtful.flatMap(({ name, matches }) => (matches.length === 0 ? steps.occurrences(name.text, '') : []));
  if (candidates.length > 0) return [retell.choice(candidates.slice(0, SHOWN_CANDIDATES)), ...texts];
  const topic = commits ? '' : topicOf(text);
  return topic ? [steps.search(topic, retell.NOTHING_FOUND), ...texts] : [retell.NO_SUBJECT];
}

/** The sections of the reply to a question, and how many rows each may list. */
export function plan(draft: Draft): { parts: Part[]; rows: number } {
  const { question, change, supposed, answer } = draft;
  const rows = question?.more ? MORE_ROWS : ROWS;
  if (!question) return { parts: [], rows };
  const byIntent = partsByIntent(draft, question, rows);
  const parts = [
    ...(supposed ? [retell.outcome(answer, supposed)] : []),
    ...(question.literal ? [steps.occurrences(question.literal, 'No indexed file holds that text.')] : []),
    ...question.intents.flatMap((intent) => byIntent[intent]()),
  ];
  if (parts.length === 0 && !change) parts.push(...offers(question));
  if (parts.length === 0 && !wantsLists(draft)) parts.push(retell.HELP);
  return { parts: parts.slice(0, CALLS_PER_TURN), rows };
}
