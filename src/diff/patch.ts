export interface Hunk {
  /** 0-based: how many lines of each side come before the hunk. */
  oldStart: number;
  newStart: number;
  /** Each begins with its marker: a space, `-` or `+`. */
  lines: string[];
}

/** What a diff says of one file, once. A series of commits may hold several for the same file. */
export interface Patch {
  /** Absent for a file that is added. */
  oldPath?: string;
  /** Absent for a file that is deleted. */
  newPath?: string;
  /** The paths come from git's own headers, and are known to hold no prefix. */
  exactPaths: boolean;
  /** `oldPath` stays, and `newPath` starts as a copy of it. */
  copy: boolean;
  /** Changed in a way that the hunks do not tell: a binary file, a merge's combined diff, a hunk cut short. */
  opaque: boolean;
  /** The diff ended while this many lines of the file were still due. Infinity: more than context is missing. */
  linesDue?: number;
  modeChanged: boolean;
  /** The start of git's id of the text on each side. */
  blobs?: Record<Side, string>;
  hunks: Hunk[];
}

/** All that the diffs of a request say of one file, from its first name to its last. */
export interface FileEdit {
  oldPath?: string;
  newPath?: string;
  /** Oldest first. */
  patches: Patch[];
  /** Its patches cannot rebuild its text. */
  opaque: boolean;
}

export type Side = 'before' | 'after';

/** The text of a hunk on one side of the change. */
export function sideOf(hunk: Hunk, side: Side): string[] {
  const absent = side === 'before' ? '+' : '-';
  return hunk.lines.filter((line) => line[0] !== absent).map((line) => line.slice(1));
}

export function linesOf(patches: readonly Patch[]): { added: string[]; removed: string[]; context: string[] } {
  const all = patches.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines));
  const marked = (marker: string) => all.filter((line) => line[0] === marker).map((line) => line.slice(1));
  return { added: marked('+'), removed: marked('-'), context: marked(' ') };
}

/** The patch with one line of context around each run of changes, which still fits where code nearby has changed. */
export function loosened(patch: Patch): Patch {
  const hunks = patch.hunks.flatMap(({ oldStart, newStart, lines }) => {
    const isChange = (at: number) => lines[at] !== undefined && !lines[at].startsWith(' ');
    const parts: Hunk[] = [];
    let open: Hunk | undefined;
    for (const [at, line] of lines.entries()) {
      if (!isChange(at - 1) && !isChange(at) && !isChange(at + 1)) open = undefined;
      else if (open) open.lines.push(line);
      else parts.push((open = { oldStart, newStart, lines: [line] }));
      if (!line.startsWith('+')) oldStart += 1;
      if (!line.startsWith('-')) newStart += 1;
    }
    return parts;
  });
  return { ...patch, hunks };
}

/** Whether the diff broke off in this patch. Blank context lines that were trimmed from its end lose nothing. */
export function breaksOff({ linesDue, hunks }: Patch, text: string): boolean {
  const last = hunks.at(-1);
  if (linesDue === undefined) return false;
  if (linesDue === Infinity || !last) return true;
  const blank = new RegExp(String.raw`^(?:[ \t]*\n){${linesDue}}`);
  const ends = (['before', 'after'] as const).map((side) => `${sideOf(last, side).join('\n')}\n`);
  return !ends.some((end) =>
    text
      .split(end)
      .slice(1)
      .some((rest) => blank.test(rest)),
  );
}
