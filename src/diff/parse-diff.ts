import { stripVTControlCharacters } from 'node:util';
import { AftershockError } from '../model/errors.ts';
import { gitHeaderPath, headerPath, unquote } from './diff-paths.ts';
import { hasTooManyLines, MOST_FILES, MOST_LINES, tooLarge } from './diff-size.ts';
import type { Hunk, Patch } from './patch.ts';

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const MOVE = /^(rename|copy) (from|to) (.+)/;
const BLOBS = /^index ([\da-f]{7,})\.\.([\da-f]{7,})/;
const GIT_HEADER = /^(?:index|old mode|new mode|new file mode|deleted file mode|(?:dis)?similarity index|rename|copy) /;

const emptyPatch = (): Patch => ({ exactPaths: false, copy: false, opaque: false, modeChanged: false, hunks: [] });

const startsFile = (lines: readonly string[], at: number): boolean =>
  lines[at]?.startsWith('--- ') === true && lines[at + 1]?.startsWith('+++ ') === true;

/** Reads the hunk whose header is at `at` into `patch`, and gives the position after it. */
function readHunk(lines: readonly string[], at: number, header: RegExpExecArray, patch: Patch): number {
  let [oldLeft, newLeft] = [Number(header[2] ?? 1), Number(header[4] ?? 1)];
  // An empty side is numbered by the line before it.
  const start = (first: string | undefined, count: number) => Math.max(0, Number(first) - (count > 0 ? 1 : 0));
  const hunk: Hunk = { oldStart: start(header[1], oldLeft), newStart: start(header[3], newLeft), lines: [] };
  for (at += 1; at < lines.length && (oldLeft > 0 || newLeft > 0); at += 1) {
    // Editors and mail programs trim the lone space of an empty context line.
    const line = lines[at] || ' ';
    const marker = line[0];
    if (marker === '\\') continue;
    if (marker !== ' ' && marker !== '-' && marker !== '+') break;
    if (startsFile(lines, at) && HUNK.test(lines[at + 2] ?? '') && (oldLeft !== 1 || newLeft !== 1)) break;
    if (marker !== '+') oldLeft -= 1;
    if (marker !== '-') newLeft -= 1;
    hunk.lines.push(line);
  }
  const next = lines[at] ?? '';
  const overruns = /^[+-]/.test(next) && !/^--+ ?$/.test(next) && !next.startsWith('--- ');
  // Equal shortfalls are trailing context that was trimmed away, which loses nothing.
  if (oldLeft !== newLeft || overruns) patch.opaque = true;
  if (at >= lines.length && oldLeft + newLeft > 0) patch.linesDue = oldLeft === newLeft ? oldLeft : Infinity;
  patch.hunks.push(hunk);
  return at;
}

/** Reads a `diff --git` line and the headers below it, and gives the position after them. */
function readGitHeader(lines: readonly string[], at: number, patch: Patch): number {
  const path = gitHeaderPath((lines[at] ?? '').slice('diff --git '.length));
  Object.assign(patch, { oldPath: path, newPath: path, exactPaths: path !== undefined });
  for (at += 1; GIT_HEADER.test(lines[at] ?? ''); at += 1) {
    const line = lines[at] ?? '';
    const [, verb, end, name] = MOVE.exec(line) ?? [];
    if (name !== undefined) {
      patch[end === 'from' ? 'oldPath' : 'newPath'] = unquote(name);
      Object.assign(patch, { exactPaths: true, copy: verb === 'copy' });
    } else if (line.startsWith('new file')) patch.oldPath = undefined;
    else if (line.startsWith('deleted file')) patch.newPath = undefined;
    else if (line.startsWith('new mode')) patch.modeChanged = true;
    const [, before, after] = BLOBS.exec(line) ?? [];
    if (before && after) patch.blobs = { before, after };
  }
  if (/^(?:Binary files |GIT binary patch)/.test(lines[at] ?? '')) {
    patch.opaque = true;
    return at + 1;
  }
  if (startsFile(lines, at)) return readFileHeader(lines, at, patch);
  // Only a file that is added or deleted empty has the ids of its texts and no hunk.
  const isEdited = patch.blobs && patch.oldPath !== undefined && patch.newPath !== undefined;
  if (at >= lines.length - 1 && (isEdited || lines[at]?.startsWith('--- '))) patch.linesDue = Infinity;
  return at;
}

function readFileHeader(lines: readonly string[], at: number, patch: Patch): number {
  const [oldPath, newPath] = [at, at + 1].map((index) => headerPath((lines[index] ?? '').slice(4)));
  if (oldPath === undefined || !patch.exactPaths) patch.oldPath = oldPath;
  if (newPath === undefined || !patch.exactPaths) patch.newPath = newPath;
  if (at + 2 >= lines.length) patch.linesDue = Infinity;
  return at + 2;
}

function splitLines(diff: string): string[] {
  const coloured = diff.startsWith('\u001B[') || diff.includes('\n\u001B[');
  const lines = (coloured ? stripVTControlCharacters(diff) : diff).replace(/^\uFEFF/, '').split(/\r{0,2}\n/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/**
 * Reads git's diffs and plain unified ones, and passes over the text around them, such as a mail's. It never refuses
 * a damaged hunk, as the `diff` package does, because the file's name alone still gives a safe answer.
 */
export function parseDiff(diff: string): Patch[] {
  if (hasTooManyLines(diff)) throw tooLarge(MOST_LINES, 'lines');
  const lines = splitLines(diff);
  const patches: Patch[] = [];
  const begin = (fields: Partial<Patch> = {}): Patch => {
    const patch = { ...emptyPatch(), ...fields };
    if (patches.push(patch) > MOST_FILES) throw tooLarge(MOST_FILES, 'files');
    return patch;
  };
  for (let at = 0; at < lines.length;) {
    const line = lines[at] ?? '';
    const current = patches.at(-1);
    const hunk = HUNK.exec(line);
    if (hunk && current) at = readHunk(lines, at, hunk, current);
    else if (line.startsWith('diff --git ')) at = readGitHeader(lines, at, begin());
    else if (startsFile(lines, at) && !lines[at + 2]?.startsWith('@@@')) at = readFileHeader(lines, at, begin());
    else {
      const merged = /^diff --(?:cc|combined) (.+)/.exec(line)?.[1];
      const binary = line.startsWith('Binary files ') && line.endsWith(' differ') && line.slice(13, -7).split(' and ');
      if (merged) begin({ oldPath: unquote(merged), newPath: unquote(merged), exactPaths: true, opaque: true });
      else if (binary)
        begin({ oldPath: headerPath(binary[0] ?? ''), newPath: headerPath(binary[1] ?? ''), opaque: true });
      else if (current && line.startsWith('@@ ')) current.opaque = true;
      if (current && line.startsWith('@@ ') && at === lines.length - 1) current.linesDue = Infinity;
      at += 1;
    }
  }
  const named = patches.filter(({ oldPath, newPath }) => oldPath !== undefined || newPath !== undefined);
  if (named.length === 0 && diff.trim() !== '') {
    throw new AftershockError(
      'invalid_diff',
      'The diff names no file: it has no "diff --git" line, nor a "---" and "+++" pair. Send the output of `git diff` or `diff -u`.',
    );
  }
  return named;
}
