import { inlineCode as code, prose } from '../../impact/answer/escape.ts';
import type { GraphAnswer } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { bullets } from '../markdown.ts';
import { count, place, section } from './steps.ts';

// Replies that need no tool, since the graph's answer holds them.

const because = (reasons: readonly string[]) => reasons.slice(0, 2).map(prose).join('; ');

export function tests(answer: GraphAnswer): string {
  const rows = answer.tests.map(({ path, reasons }) => `${code(path)}: ${because(reasons.slice(0, 1))}`);
  const selected =
    rows.length > 0 ? `Run ${count(rows.length, 'test file')}, likeliest to fail first` : 'No test reaches it';
  const title = answer.runAll ? 'No safe selection exists, so run every test' : selected;
  const untested =
    rows.length > 0 && answer.untested.length > 0 ? [section('No test reaches', answer.untested.map(code))] : [];
  return [section(title, rows), ...untested].join('\n\n');
}

export function reviewers(answer: GraphAnswer): string {
  const rows = answer.reviewers.map(({ name, reasons }) => `${prose(name)}: ${because(reasons)}`);
  return section(
    rows.length > 0 ? 'Ask for a review from' : 'Neither the history nor CODEOWNERS suggests a reviewer',
    rows,
  );
}

export const risk = ({ risk: { level, reasons } }: GraphAnswer): string =>
  section(`The risk is **${level}**`, reasons.map(prose));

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
      .filter((row) => row.file === subject || symbolId(row.file, row.symbol) === subject)
      .map((row) => `It may break in ${place(row)}: ${prose(row.why)}`),
  ];
  if (rows.length > 0) return `${code(subject)}:\n\n${bullets(rows)}`;
  return `${code(subject)} is not among the direct uses, the likely files or the tests of this change. It may still reach the change through other code.`;
}
