import type { Break, GraphAnswer, RankedFile } from '../../model/impact.ts';
import { MODULE } from '../../model/graph.ts';
import { recordingNote } from '../../present/answer/recording-note.ts';
import { likelyFiles, sortBreaks } from '../../present/answer/triage.ts';
import { columns, inert, paint } from './terminal.ts';

const [SHOWN, FOLDED] = [12, 3];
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

const place = ({ file, line, symbol, why, confidence }: Break) => [
  `${file}:${line}`,
  symbol,
  confidence === 'exact' || confidence === 'typed' ? why : `${why} (${confidence})`,
];

/** The answer for a terminal. Its warnings go to standard error. */
export function impactText(answer: GraphAnswer): string {
  const { risk, reached, tests } = answer;
  const { willBreak, sameName, uses } = sortBreaks(answer);
  const isEdit = answer.editJudged !== false;
  return [
    paint.bold(isEdit ? `Risk: ${RISK_COLOURS[risk.level](risk.level)}` : 'No edit was given, so none is judged.'),
    ...risk.reasons.map((reason) => `  ${inert(reason)}`),
    ...section('Changed', changedRows(answer.changed)),
    ...section(`Will break (${willBreak.length})`, willBreak.map(place)),
    ...answer.downstream.flatMap(({ repo, breaks }) =>
      section(`In ${inert(repo)} (${breaks.length})`, breaks.map(place)),
    ),
    ...section(`May break (${sameName.length})`, sameName.map(place)),
    ...section(
      `Uses what changed (${uses.length})`,
      uses.map(place),
      answer.breaks.length === 0 ? 'No direct use was found.' : undefined,
      isEdit ? FOLDED : SHOWN,
    ),
    paint.dim(
      `  Upstream in all: ${reached.production} symbols in production code and ${reached.tests} in tests, in ${reached.files} files.`,
    ),
    ...section('Likely to change with it', likelyFiles(answer).map(ranked)),
    ...section(
      'Packages',
      answer.dependencies.map((bump) => [
        bump.package,
        `${bump.from ?? 'added'} → ${bump.to ?? 'removed'}`,
        bump.importers.slice(0, 2).join(', '),
      ]),
    ),
    ...section(
      answer.runAll ? `Tests: run all ${tests.length}` : `Tests to run (${tests.length})`,
      tests.map(({ path, reasons }) => [path, reasons[0] ?? '']),
      'No test reaches this change.',
    ),
    ...(answer.recording ? [paint.dim(`  ${recordingNote(answer.recording)}`)] : []),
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
