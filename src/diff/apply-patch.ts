import { type Hunk, type Patch, type Side, sideOf } from './patch.ts';

/** The text on the other side of a patch, and how its lines relate to those given. */
export interface Applied {
  lines: string[];
  /** For each given line, its 0-based position in `lines`, or -1 if the patch takes it away. */
  kept: Int32Array;
  /** Lines of the patch that were found in the text. */
  matched: number;
  /** Some hunk was not at the line that it names. */
  shifted: boolean;
}

/** How many places a shifted hunk is tried at. It bounds the time on a file of near-identical lines. */
const MAX_PLACES = 200;

/** Trailing space is lost in mail, and the index holds no byte-order mark. */
export const comparable = (line: string): string => (line[0] === '\uFEFF' ? line.slice(1) : line).trimEnd();

export function positionsOf(lines: readonly string[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  lines.forEach((line, at) => {
    const key = comparable(line);
    const known = positions.get(key);
    if (known) known.push(at);
    else positions.set(key, [at]);
  });
  return positions;
}

const same = (a: string | undefined, b: string) => a === b || (a !== undefined && comparable(a) === comparable(b));

/** Where `wanted` could start, going by its rarest line, nearest to `expected` first. */
function placesFor(wanted: readonly string[], expected: number, positions: Map<string, number[]>): number[] {
  let rarest: { offset: number; places: number[] } | undefined;
  for (const [offset, line] of wanted.entries()) {
    const places = positions.get(comparable(line)) ?? [];
    if (!rarest || places.length < rarest.places.length) rarest = { offset, places };
  }
  if (!rarest || rarest.places.length > MAX_PLACES) return [];
  const { offset, places } = rarest;
  return places.map((at) => at - offset).sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected));
}

function applyHunks(text: readonly string[], hunks: readonly Hunk[], side: Side): Applied | undefined {
  const result: Applied = { lines: [], kept: new Int32Array(text.length).fill(-1), matched: 0, shifted: false };
  let positions: Map<string, number[]> | undefined;
  let done = 0;
  let drift = 0;
  const keepUntil = (end: number) => {
    for (const line of text.slice(done, end)) result.kept[done++] = result.lines.push(line) - 1;
  };
  for (const hunk of hunks) {
    const wanted = sideOf(hunk, side);
    const named = side === 'before' ? hunk.oldStart : hunk.newStart;
    const fits = (at: number) =>
      at >= done && at <= text.length && wanted.every((line, offset) => same(text[at + offset], line));
    const expected = named + drift;
    const at = fits(expected) ? expected : placesFor(wanted, expected, (positions ??= positionsOf(text))).find(fits);
    if (at === undefined) return undefined;
    drift = at - named;
    result.shifted ||= drift !== 0;
    result.matched += wanted.length;
    keepUntil(at);
    for (const line of hunk.lines) {
      if (line[0] === ' ') keepUntil(done + 1);
      else if (line[0] === (side === 'before' ? '-' : '+')) done += 1;
      else result.lines.push(line.slice(1));
    }
  }
  keepUntil(text.length);
  return result;
}

/** Takes `text`, which stands on `side` of a series of patches, to the other side. Nothing if it does not fit. */
export function applyPatches(text: readonly string[], patches: readonly Patch[], side: Side): Applied | undefined {
  let total: Applied = { lines: [...text], kept: Int32Array.from(text, (_, at) => at), matched: 0, shifted: false };
  for (const { hunks } of side === 'before' ? patches : patches.toReversed()) {
    const step = applyHunks(total.lines, hunks, side);
    if (!step) return undefined;
    total = {
      lines: step.lines,
      kept: total.kept.map((at) => step.kept[at] ?? -1),
      matched: total.matched + step.matched,
      shifted: total.shifted || step.shifted,
    };
  }
  return total;
}

export function toLines(text: string): string[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}
