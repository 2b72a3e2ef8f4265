import { parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import picomatch from 'picomatch';
import type { Snapshot } from '../../model/repository.ts';
import { RULES_FILE, TeamRules } from '../../model/team-rules.ts';
import type { FileReading } from '../change/reading.ts';

export interface Rules {
  /** The rules before and after the change, if it edits them; otherwise the one version. None without the file. */
  sides: TeamRules[];
  /** Why a version could not be read. */
  faults: string[];
}

const NO_RULES = TeamRules.parse({});

/** The rules in a text, or what is wrong with it. */
export function rulesIn(text: string): TeamRules | string {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    return `${RULES_FILE} is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`;
  }
  const { data, error: misfit } = TeamRules.safeParse(json ?? {});
  const [issue] = misfit?.issues ?? [];
  return data ?? `${RULES_FILE} cannot be used (at ${issue?.path.join('.') || 'its top level'}: ${issue?.message})`;
}

export async function readRules(snapshot: Snapshot, files: readonly FileReading[]): Promise<Rules> {
  const edits = files.filter(({ oldPath, newPath, path }) => [oldPath, newPath, path].includes(RULES_FILE));
  const indexed = snapshot.graph.file(RULES_FILE) && (await snapshot.texts([RULES_FILE])).get(RULES_FILE);
  if (indexed === undefined && edits.length === 0) return { sides: [], faults: [] };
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
