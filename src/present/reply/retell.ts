import { codeBlock, inlineCode as code, prose } from '../escape.ts';
import type { GraphAnswer } from '../../model/impact.ts';
import { shellLineIn } from '../../model/shell.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { bulleted, countedOrNo as count, listing } from '../wording.ts';
import { place } from './found.ts';

// Replies that need no tool, since the graph's answer holds them.

const STANDING_ROWS = 8;
const LIKELY_ROWS = 4;

const because = (reasons: readonly string[]) => reasons.slice(0, 2).map(prose).join('; ');

const QUESTIONS = [
  'What breaks if I change, rename or delete X? What do my uncommitted changes, the last commit or branch B break?',
  'Which tests cover X? Who should review it? Is it risky? Why is this file listed?',
  'Who calls X? What does it call? What extends it? How does X reach Y?',
  'Where is X defined? What methods does it have? What usually changes with it?',
  'Where is the text "…"? What are the most used symbols? Are there cycles?',
];
export const HELP = listing(
  'Without a model I can answer questions such as these, where X is a symbol, a file or a folder',
  QUESTIONS,
);
export const NO_SUBJECT = 'About which code? Name a symbol, a file, a folder or a branch, or give a diff.';
export const NO_SURVEY =
  'I cannot list dead code or commits for a whole repository. Name a symbol or a file, and I will say what uses it and which tests reach it.';

export const firstOf = (shown: number, all: number): string =>
  `That covers ${shown} of the ${all} symbols and files in the change. Name any other to ask about it.`;

export const notFound = (input: object): string =>
  `The index has nothing on ${code(String(Object.values(input)[0]))}; it may stand on the other side of the change.`;

/** The verdict on an edit that is only supposed. */
export function outcome({ breaks }: GraphAnswer): string {
  const sure = breaks.filter(({ misfit }) => misfit);
  const places = new Set(sure.map(({ file }) => file)).size;
  if (sure.length > 0) return `That **breaks ${count(sure.length, 'use')}** in ${count(places, 'file')}.`;
  if (breaks.length > 0) return `That breaks no use for certain, but may affect ${count(breaks.length, 'use')}.`;
  return 'That breaks no use that the graph shows. It cannot see a use by a computed name, or in code that is not indexed.';
}

/** What else may need an edit. */
export function files(answer: GraphAnswer): string {
  const broken = [...new Set(answer.breaks.flatMap(({ file, misfit }) => (misfit ? file : [])))];
  const rows = (ranked: GraphAnswer['files']) =>
    ranked
      .filter(({ path }) => !broken.includes(path))
      .slice(0, LIKELY_ROWS)
      .map(
        ({ path, probability, reasons }) =>
          `${code(path)} (${Math.round(100 * probability)}%): ${because(reasons.slice(0, 1))}`,
      );
  const [source, docs] = [rows(answer.files), rows(answer.companions)];
  return [
    ...(broken.length > 0 ? [listing('These files have uses that no longer fit', broken.map(code))] : []),
    listing(source.length > 0 ? 'Other source that may need an edit' : 'No other source file stands out', source),
    listing(
      docs.length > 0 ? 'Docs and configuration that may need an edit' : 'No docs or configuration stand out',
      docs,
    ),
  ].join('\n\n');
}

/** The files outside the change that use it. */
export function users({ breaks, changed }: GraphAnswer, most: number): string {
  const own = new Set(changed.map(({ path }) => path));
  const outside = [...Map.groupBy(breaks, ({ file }) => file)].filter(([file]) => !own.has(file));
  const rows = outside.map(([file, uses]) => `${code(file)}: ${count(uses.length, 'use')}`);
  return listing(`It is used by ${count(rows.length, 'file')} outside it`, rows.slice(0, most), rows.length);
}

export function command(answer: GraphAnswer): string {
  if (answer.commands.length > 0) return answer.commands.map((ready) => codeBlock(shellLineIn(ready))).join('\n\n');
  if (answer.tests.length === 0) return 'No test is selected, so there is nothing to run.';
  return `Give these to your test runner:\n\n${codeBlock(answer.tests.map(({ path }) => path).join('\n'))}`;
}

export function tests(answer: GraphAnswer, most: number): string {
  const rows = answer.tests.map(({ path, reasons }) => `${code(path)}: ${because(reasons.slice(0, 1))}`);
  const selected =
    rows.length > 0 ? `Run ${count(rows.length, 'test file')}, likeliest to fail first` : 'No test reaches it';
  const title = answer.runAll ? 'No safe selection exists, so run every test' : selected;
  const untested =
    rows.length > 0 && answer.untested.length > 0
      ? [listing('No test is known to run', answer.untested.slice(0, most).map(code), answer.untested.length)]
      : [];
  return [listing(title, rows.slice(0, most), rows.length), ...untested].join('\n\n');
}

export function reviewers(answer: GraphAnswer): string {
  const rows = answer.reviewers.map(({ name, reasons }) => `${prose(name)}: ${because(reasons)}`);
  return listing(
    rows.length > 0 ? 'Ask for a review from' : 'Neither the history nor CODEOWNERS suggests a reviewer',
    rows,
  );
}

export function risk({ risk: { level, reasons }, breaks, tests: selected, editJudged }: GraphAnswer): string {
  const extent = `It has ${count(breaks.length, 'direct use')}, and is reached by ${count(selected.length, 'test file')}.`;
  if (editJudged === false) {
    return `That depends on the edit. ${extent} Give the diff, or ask what happens if you delete it, rename it, add a required parameter or make it async.`;
  }
  if (reasons.length > 0) return listing(`The risk is **${level}**`, reasons.map(prose));
  return `The risk is **${level}**: no signal fired, such as a use that no longer fits, a removed guard, untested logic or a blind spot. ${extent}`;
}

/** Every place where a file or a symbol stands in the answer, and why. */
export function standing(answer: GraphAnswer, subject: string): string {
  const inFiles = (row: { path: string }) => row.path === subject;
  const rows = [
    ...answer.changed
      .filter((row) => inFiles(row) || symbolId(row.path, row.symbol) === subject)
      .slice(0, 1)
      .map(() => 'It is part of the change.'),
    ...answer.tests.filter(inFiles).map(({ reasons }) => `It is a selected test: ${because(reasons)}`),
    ...[...answer.files, ...answer.companions]
      .filter(inFiles)
      .map(
        ({ probability, reasons }) => `It may need an edit (${Math.round(probability * 100)}%): ${because(reasons)}`,
      ),
    ...answer.breaks
      .filter((row) => row.file === subject || `${symbolId(row.file, row.symbol)}.`.startsWith(`${subject}.`))
      .map((row) => `It may break in ${place(row)}: ${prose(row.why)}`),
  ];
  if (rows.length > 0) return `${code(subject)}:\n\n${bulleted(rows.slice(0, STANDING_ROWS), rows.length)}`;
  return `${code(subject)} is not among the direct uses, the likely files or the tests of this change. It may still reach the change through other code.`;
}
