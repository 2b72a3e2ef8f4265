import type { Warning } from '../../model/errors.ts';
import { MODULE } from '../../model/graph.ts';
import { codeBlock, inlineCode as code, prose } from '../escape.ts';
import { countedOrNo as count, listing, numbered } from '../wording.ts';

// The results of tools, in words.

interface Place {
  file: string;
  symbol: string;
  line: number;
}
type Use = Place & { relation?: string; confidence?: string };
type Listed<Name extends string, Row> = Record<Name, readonly Row[]> & { total: number };

export const place = ({ file, symbol, line }: Place): string =>
  `${symbol === MODULE ? 'top-level code' : code(symbol)} at ${code(`${file}:${line}`)}`;

const doubt = (confidence?: string) => (confidence === 'dispatch' || confidence === 'guessed' ? `, ${confidence}` : '');
function use(row: Use): string {
  const note = `${row.relation}${doubt(row.confidence)}`;
  return note === 'calls' ? place(row) : `${place(row)} (${note})`;
}

export function callers(found: Listed<'callers', Use> & { symbol: string; warnings: Warning[] }): string {
  const { symbol, total, warnings } = found;
  const limits = warnings.filter((warning) => warning.code.endsWith('_uses')).map(({ message }) => prose(message));
  return [
    listing(`${code(symbol)} has ${count(total, 'use')} in the graph`, found.callers.map(use), total),
    ...limits,
  ].join('\n\n');
}

export const callees = ({ symbol, callees: rows, total }: Listed<'callees', Use> & { symbol: string }): string =>
  total === 0
    ? `${code(symbol)} itself uses no symbol of this repository. What a class's members use counts as theirs.`
    : listing(`${code(symbol)} uses ${count(total, 'symbol')} of this repository`, rows.map(use), total);

export function dependents({
  file,
  files,
  total,
}: Listed<'files', { path: string; uses: string }> & { file: string }): string {
  const rows = files.map(({ path: user, uses }) => `${code(user)} uses ${code(uses.slice(file.length + 1))}`);
  return listing(`${code(file)} is used by ${count(total, 'file')}`, rows, total);
}

export function neighbors(
  verb: string,
  { symbol, neighbors: rows, total }: Listed<'neighbors', Place> & { symbol: string },
): string {
  const names = rows.map((row) => (row.symbol === MODULE ? code(row.file) : place(row)));
  const noun = verb === 'imports' ? 'file' : 'symbol';
  return listing(
    `${code(symbol.replace(`#${MODULE}`, ''))} ${verb} ${count(total, noun)} of this repository`,
    names,
    total,
  );
}

export const contents = (folder: string, { files, total }: Listed<'files', { path: string }>): string =>
  listing(
    `${code(folder)} holds ${count(total, 'file')}`,
    files.map((file) => code(file.path)),
    total,
  );

export function history({
  file,
  neighbors: others,
  total,
}: Listed<'neighbors', { path: string; count: number }> & { file: string }): string {
  const rows = others.map((row) => `${code(row.path)}, in ${count(row.count, 'commit')}`);
  return listing(`${code(file)} has changed together with ${count(total, 'file')}`, rows, total);
}

export function source(found: {
  file: string;
  startLine: number;
  text: string;
  truncated: boolean;
  total: number;
}): string {
  const extent = `${count(found.total, 'line')}${found.truncated ? ', of which these are the first' : ''}`;
  return `${code(`${found.file}:${found.startLine}`)}, ${extent}:\n\n${codeBlock(found.text)}`;
}

export function path(
  a: string,
  b: string,
  result: { found: boolean; mode: string; direction: string | null; path: Use[]; note: string },
): string {
  if (!result.found) return `No path joins ${code(a)} and ${code(b)}. ${prose(result.note)}`;
  const [from, to] = result.direction === 'b_to_a' ? [b, a] : [a, b];
  const title =
    result.mode === 'calls'
      ? `${code(from)} reaches ${code(to)} by this call chain`
      : `No call chain joins ${code(a)} and ${code(b)}. They are only related, through these symbols`;
  return `${title}:\n\n${numbered(result.path.map((hop) => `${place(hop)}${doubt(hop.confidence)}`))}`;
}

export const hotspots = ({ hotspots: rows }: Listed<'hotspots', Place & { callers: number }>): string =>
  listing(
    rows.length > 0 ? 'The most used symbols' : 'No symbol is used by another',
    rows.map((row) => `${place(row)}: ${count(row.callers, 'caller')}`),
  );

export function modules(
  map: Listed<'dependencies', { from: string; to: string; weight: number }> & { cycles: string[][] },
): string {
  const rows = map.dependencies.map(
    ({ from, to, weight }) => `${code(from)} → ${code(to)} (${count(weight, 'pair')} of files)`,
  );
  const cycles = map.cycles.map((members) => members.map(code).join(', '));
  return [
    listing(`The packages have ${count(map.total, 'dependency', 'dependencies')} between them`, rows, map.total),
    listing(`They form ${count(cycles.length, 'cycle')}`, cycles),
  ].join('\n\n');
}
