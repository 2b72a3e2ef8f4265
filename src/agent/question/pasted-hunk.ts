import { hasFileHeader } from '../../model/pasted-diff.ts';
import type { Toolbox } from '../run.ts';

const PROBES = 5;

/** A pasted diff as the analysis takes it. A bare hunk gets the header of the one file that holds its lines, or is refused. */
export async function withHeader(
  toolbox: Toolbox,
  diff: string,
  named: readonly string[],
): Promise<string | undefined> {
  if (hasFileHeader(diff)) return diff;
  const rows = diff.trimEnd().split(/\r?\n/);
  const side = (sign: string) => rows.filter((row) => row === '' || row.startsWith(' ') || row.startsWith(sign));
  const [before, after] = [side('-'), side('+')];

  async function placesOf(lines: string[]) {
    const probes = lines.map((row) => row.slice(1).trim().slice(0, 1000)).filter(Boolean);
    const longest = probes.toSorted((a, b) => b.length - a.length).slice(0, PROBES);
    const found = await Promise.all(longest.map((text) => toolbox.call('search_text', { text, limit: 5000 })));
    const everywhere = (file: string) => found.every(({ matches }) => matches.some((match) => match.file === file));
    const places = found[0]?.matches.filter(
      ({ file }) => everywhere(file) && (named.length === 0 || named.includes(file)),
    );
    const offset = lines.findIndex((row) =>
      row
        .slice(1)
        .trim()
        .startsWith(longest[0] ?? ''),
    );
    return (places ?? []).map(({ file, line }) => ({ file, line: Math.max(1, line - offset) }));
  }
  // The index may stand before the change or after it.
  const old = await placesOf(before);
  const [place, ...others] = old.length > 0 ? old : await placesOf(after);
  const numbered = diff.startsWith('@@ -');
  if (!place || others.some(({ file }) => file !== place.file || !numbered)) return undefined;
  // A hunk that was selected by hand is seldom whole, so its lines are counted again.
  const isWhole = rows.filter((row) => row.startsWith('@@')).length > 1;
  const body = rows.filter((row) => !row.startsWith('@@')).map((row) => row || ' ');
  const line = Number(/^@@ -(\d+)/.exec(diff)?.[1] ?? place.line);
  const hunk = isWhole ? rows : [`@@ -${line},${before.length} +${line},${after.length} @@`, ...body];
  return `--- a/${place.file}\n+++ b/${place.file}\n${hunk.join('\n')}\n`;
}
