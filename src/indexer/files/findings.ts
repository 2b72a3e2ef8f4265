import { lstatSync, type Stats } from 'node:fs';
import { hasBinaryExtension, isOwnReport } from './classify.ts';
import { isOutOfReach } from './system-error.ts';

export interface ScannedFile {
  path: string;
  size: number;
  /** Changes whenever the file does. `UNSETTLED` while its clock could still hide an edit. */
  stamp: string;
}

export const UNSETTLED = '';

// A second edit within one tick of the file system's clock leaves the times as they were. A tick is at most 16 ms
// where times have fractions, and up to two seconds (FAT) where they have none.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

/** What the listed paths turn out to be. */
export class Findings {
  readonly files = new Map<string, ScannedFile>();
  readonly others = new Map<string, Stats | undefined>();
  /** Whether each folder is a real one, below the root. */
  readonly folders = new Map([['', true]]);
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  /** Gives `paths` without the reports that Aftershock itself writes. */
  add(paths: readonly string[]): string[] {
    const now = Date.now();
    const kept = paths.filter((path) => !isOwnReport(path));
    for (const path of kept) {
      if (!this.#isInside(path) || hasBinaryExtension(path)) continue;
      const stats = statOf(`${this.#root}/${path}`);
      if (!stats?.isFile()) this.others.set(path, stats);
      else this.files.set(path, { path, size: stats.size, stamp: isSettled(stats, now) ? stampOf(stats) : UNSETTLED });
    }
    return kept;
  }

  /** Git still lists the files of a tracked folder that has been replaced by a link to somewhere else. */
  #isInside(path: string): boolean {
    const folder = path.slice(0, Math.max(path.lastIndexOf('/'), 0));
    let inside = this.folders.get(folder);
    if (inside === undefined) {
      const leadsUp = /(^|[/\\])\.\.($|[/\\])/.test(folder);
      inside = !leadsUp && this.#isInside(folder) && statOf(`${this.#root}/${folder}`)?.isDirectory() === true;
      this.folders.set(folder, inside);
    }
    return inside;
  }
}

export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (isOutOfReach(error)) return undefined;
    throw error;
  }
}

export const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.size} ${Math.round(stats.mtimeMs)} ${Math.round(stats.ctimeMs)} ${stats.ino}` : 'none';

const isSettled = ({ ctimeMs }: Stats, now: number): boolean =>
  Math.abs(now - ctimeMs) > (ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS);
