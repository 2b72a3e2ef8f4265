import { hash } from 'node:crypto';
import { type Applied, applyPatches, toLines } from './apply-patch.ts';
import type { FileEdit, Side } from './patch.ts';

/** A file's text on both sides of a change. A side where it does not exist has no lines. */
export interface Versions {
  before: string[];
  after: string[];
  /** The side whose text the index holds. */
  indexed: Side;
  /** For each line of that side, its 0-based position on the other, or -1 if the change touches it. */
  kept: Int32Array;
}

/** The side that a patch fits better. Both can fit: lines added at the end leave the old text in place. */
function better(before: Applied | undefined, after: Applied | undefined): Side | undefined {
  if (!before || !after) return before ? 'before' : after && 'after';
  if (before.shifted !== after.shifted && Math.min(before.matched, after.matched) > 0) {
    return before.shifted ? 'after' : 'before';
  }
  return after.matched > before.matched ? 'after' : 'before';
}

/** The side that git's header gives this very text. It settles what lines without context cannot. */
function sideByBlob({ patches }: FileEdit, text: string): Side | undefined {
  const id = hash('sha1', `blob ${Buffer.byteLength(text)}\0${text}`);
  const is = (start?: string) => start !== undefined && id.startsWith(start);
  return is(patches[0]?.blobs?.before) ? 'before' : is(patches.at(-1)?.blobs?.after) ? 'after' : undefined;
}

/**
 * Rebuilds the side of an edit that the index does not hold. `texts` has the indexed text of its paths. Nothing if
 * the edit fits neither side.
 */
export function versionsOf(edit: FileEdit, texts: ReadonlyMap<string, string>): Versions | undefined {
  if (edit.opaque) return undefined;
  const [oldText, newText] = [edit.oldPath, edit.newPath].map((path) => (path === undefined ? path : texts.get(path)));
  const absent = oldText === undefined && newText === undefined;
  const from = (side: Side, path: string | undefined, text: string | undefined, otherPath: string | undefined) => {
    if (path === undefined ? !absent : text === undefined) return undefined;
    const lines = toLines(text ?? '');
    const applied = applyPatches(lines, edit.patches, side);
    if (!applied || (otherPath === undefined && applied.lines.length > 0)) return undefined;
    return { ...applied, given: lines };
  };
  const fits = {
    before: from('before', edit.oldPath, oldText, edit.newPath),
    after: from('after', edit.newPath, newText, edit.oldPath),
  };
  const named = fits.before && fits.after ? sideByBlob(edit, oldText ?? newText ?? '') : undefined;
  const indexed = named ?? better(fits.before, fits.after);
  const fit = indexed && fits[indexed];
  if (!fit) return undefined;
  const [before, after] = indexed === 'before' ? [fit.given, fit.lines] : [fit.lines, fit.given];
  return { before, after, indexed, kept: fit.kept };
}

/** The first and last line that stand, after the change, where this line stood. All lines are 1-based. */
export function linesAfter(kept: Int32Array, line: number): [number, number] {
  let [above, below] = [line - 1, line - 1];
  while (kept[above] === -1) above -= 1;
  while (kept[below] === -1) below += 1;
  const [first, last] = [(kept[above] ?? -1) + 1, (kept[below] ?? Infinity) + 1];
  return above === below ? [first, first] : [first + 1, last - 1];
}

/** The line that stood where this one stands after the change. For a new line, the nearest. */
export function lineBefore(kept: Int32Array, line: number): number {
  const same = kept.indexOf(line - 1);
  if (same >= 0) return same + 1;
  const above = kept.findLastIndex((position) => position >= 0 && position < line);
  let found = above + 1;
  for (let ahead = line - 2 - (kept[above] ?? -1); ahead > 0 && kept[found + 1] === -1; ahead -= 1) found += 1;
  return Math.max(1, Math.min(found + 1, kept.length));
}
