import { codeBlock, inlineCode as code, prose } from '../escape.ts';
import { testCommands } from '../view/test-commands.ts';
import type { GraphAnswer } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { bulleted, countedOrNo as count, listing, numbered } from '../wording.ts';
import { HOW_TO_CHOOSE, place } from './steps.ts';

// Replies that need no tool, since the graph's answer holds them.

const STANDING_ROWS = 8;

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
export const NOTHING_FOUND = `Nothing in the code matches these words. ${HELP}`;
export const NO_SUBJECT = 'About which code? Name a symbol, a file, a folder or a branch, or give a diff.';
export const NO_SURVEY =
  'I cannot list that for a whole repository. Name a symbol or a file, and I will say what uses it and which tests reach it.';
export const NO_LOG =
  'I do not list commits; `git log` does. I can say who has worked on this code, what usually changes with it, and what a commit breaks.';

export const choice = (ids: readonly string[]): string =>
  `Which do you mean?\n\n${numbered(ids.map(code))}\n\n${HOW_TO_CHOOSE}`;

/** The verdict on a removal or a rename that a question supposes. */
export function outcome({ breaks }: GraphAnswer, { kind, symbol }: { kind: string; symbol: string }): string {
  const doing = `${kind === 'removed' ? 'Removing' : 'Renaming'} ${code(symbol)}`;
  const sure = breaks.filter(({ misfit }) => misfit);
  const files = new Set(sure.map(({ file }) => file)).size;
  if (sure.length > 0) return `${doing} **breaks ${count(sure.length, 'use')}** in ${count(files, 'file')}.`;
  if (breaks.length > 0) return `${doing} breaks no use for certain, but may affect ${count(breaks.length, 'use')}.`;
  return `${doing} breaks no use that the graph shows. It cannot see other repositories, or uses by a name in a string.`;
}

/** The files outside the change that use it. */
export function users({ breaks, changed }: GraphAnswer, most: number): string {
  const own = new Set(changed.map(({ path }) => path));
  const outside = [...Map.groupBy(breaks, ({ file }) => file)].filter(([file]) => !own.has(file));
  const rows = outside.map(([file, uses]) => `${code(file)}: ${count(uses.length, 'use')}`);
  return listing(`It is used by ${count(rows.length, 'file')} outside it`, rows.slice(0, most), rows.length);
}

export function command(answer: GraphAnswer): string {
  const commands = [...testCommands(answer.tests.map(({ path }) => path))].filter(([name]) => name !== 'paths');
  if (commands.length > 0) return commands.map(([, text]) => codeBlock(text)).join('\n\n');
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
      ? [listing('No test reaches', answer.untested.slice(0, most).map(code), answer.untested.length)]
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

export function risk({ risk: { level, reasons }, breaks, tests: selected }: GraphAnswer): string {
  if (reasons.length > 0) return listing(`The risk is **${level}**`, reasons.map(prose));
  const extent = `It has ${count(breaks.length, 'direct use')}, and is reached by ${count(selected.length, 'test file')}.`;
  return `The risk is **${level}**: no signal fired, such as a use that no longer fits, a much used symbol, untested code or a blind spot. ${extent}`;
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
