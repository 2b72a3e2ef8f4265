import type { GraphAnswer, RankedFile } from '../../model/impact.ts';
import { MODULE } from '../../model/graph.ts';
import { columns, inert, paint } from './terminal.ts';

const SHOWN = 12;
const RISK_COLOURS = { low: paint.green, elevated: paint.yellow, high: paint.red };

function section(title: string, rows: string[][], whenEmpty?: string, shown = SHOWN): string[] {
  if (rows.length === 0) return whenEmpty ? ['', paint.bold(title), paint.dim(`  ${whenEmpty}`)] : [];
  const more = rows.length > shown ? [paint.dim(`  and ${rows.length - shown} more; --json lists all`)] : [];
  return ['', paint.bold(title), ...columns(rows.slice(0, shown), '  '), ...more];
}

const ranked = ({ path, probability, reasons }: RankedFile) => [
  `${Math.round(probability * 100)}%`.padStart(4),
  path,
  reasons.slice(0, 2).join('; '),
];

/** A file that was named whole stands for its symbols. */
function changedRows(changed: GraphAnswer['changed']): string[][] {
  const isFile = (symbol: string) => !symbol || symbol === MODULE;
  const whole = new Set(
    changed.flatMap(({ path, symbol, kind }) => (isFile(symbol) && kind === 'unknown' ? path : [])),
  );
  return changed
    .filter(({ path, symbol, kind }) => isFile(symbol) || kind !== 'unknown' || !whole.has(path))
    .map(({ path, symbol, kind }) => [isFile(symbol) ? path : `${path}#${symbol}`, kind === 'unknown' ? '' : kind]);
}

/** The answer for a terminal. Its warnings go to standard error. */
export function impactText(answer: GraphAnswer): string {
  const { risk, reached, breaks, tests } = answer;
  const uses = breaks.map(({ file, line, symbol, why, confidence }) => [
    `${file}:${line}`,
    symbol,
    confidence === 'exact' || confidence === 'typed' ? why : `${why} (${confidence})`,
  ]);
  return [
    paint.bold(`Risk: ${RISK_COLOURS[risk.level](risk.level)}`),
    ...risk.reasons.map((reason) => `  ${inert(reason)}`),
    ...section('Changed', changedRows(answer.changed)),
    ...section(`What can break (${breaks.length})`, uses, 'No direct use was found that this can break.'),
    paint.dim(
      `  Upstream in all: ${reached.production} symbols in production code and ${reached.tests} in tests, in ${reached.files} files.`,
    ),
    ...section('Likely to change with it', answer.files.map(ranked), undefined, Infinity),
    ...section('Docs and configuration to check', answer.companions.map(ranked)),
    ...section(
      answer.runAll ? `Tests: run all ${tests.length}` : `Tests to run (${tests.length})`,
      tests.map(({ path, reasons }) => [path, reasons[0] ?? '']),
      'No test reaches this change.',
    ),
    ...section(
      'Not reached by any test',
      answer.untested.map((id) => [id]),
    ),
    ...section(
      'Reviewers',
      answer.reviewers.map(({ name, email, reasons }) => [
        email ? `${name} <${email}>` : name,
        reasons.slice(0, 2).join('; '),
      ]),
      'The history suggests nobody.',
    ),
  ].join('\n');
}
