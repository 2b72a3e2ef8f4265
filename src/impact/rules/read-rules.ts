import picomatch from 'picomatch';
import type { Snapshot } from '../../model/repository.ts';
import { RULES_FILE } from '../../model/rules-file.ts';
import type { TeamRules } from '../../model/team-rules.ts';
import type { FileReading } from '../change/reading.ts';

export interface Rules {
  /** The rules before and after the change, if it edits them; otherwise the one version. None without the file. */
  sides: TeamRules[];
  /** Why a version could not be read. */
  faults: string[];
}

export async function readRules(snapshot: Snapshot, files: readonly FileReading[]): Promise<Rules> {
  const edits = files.filter(({ oldPath, newPath, path }) => [oldPath, newPath, path].includes(RULES_FILE));
  const indexed = snapshot.graph.file(RULES_FILE) && (await snapshot.texts([RULES_FILE])).get(RULES_FILE);
  if (indexed === undefined && edits.length === 0) return { sides: [], faults: [] };
  const { NO_RULES, rulesIn } = await import('./parse-rules.ts');
  // A side that is missing or unknown ignores nothing.
  const texts = new Set([indexed, ...edits.flatMap(({ texts: sides }) => [sides?.before, sides?.after])]);
  const read = [...texts].map((text) => (text === undefined ? NO_RULES : rulesIn(text)));
  return {
    sides: read.map((side) => (typeof side === 'string' ? NO_RULES : side)),
    faults: read.filter((side) => typeof side === 'string'),
  };
}

/** Takes a glob as people write one: with `./` or `/` before it, backslashes, or a folder for all in it. */
export function matching(globs: readonly string[]): (path: string) => boolean {
  const clean = (glob: string) =>
    glob
      .trim()
      .replace(/\\(?![[\]()])/g, '/')
      .replace(/^\.?\/+|\/+$/g, '') || '**';
  const matcher = (list: string[]) =>
    picomatch(
      list.map(clean).flatMap((glob) => [glob, `${glob}/**`]),
      { dot: true },
    );
  const isIn = matcher(globs.filter((glob) => !glob.startsWith('!')));
  const isOut = matcher(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => isIn(path) && !isOut(path);
}
