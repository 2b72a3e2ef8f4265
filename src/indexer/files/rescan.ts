import { basename, relative, sep } from 'node:path';
import { hasBinaryExtension } from './classify.ts';
import { Findings, statOf } from './findings.ts';
import type { Scan, ScanOutline } from './scan.ts';

/**
 * The scan of a folder in which only `touched` have changed since the last, without asking git or looking at other files.
 * Nothing unless each is an edit of a known file, or a passing file such as an editor saves through.
 */
export function rescan(
  root: string,
  touched: readonly string[],
  last: ScanOutline,
  isKnown: (path: string) => boolean,
): Scan | undefined {
  const edited: string[] = [];
  for (const file of touched) {
    const path = relative(root, file).replaceAll(sep, '/');
    // Git's own files, and those that say what it lists or who an author is, all start with a dot.
    if (/^\.(?:\.|git)(?:\/|$)/.test(path) || /^\.(?:git|mailmap)/.test(basename(path))) return undefined;
    if (isKnown(path)) edited.push(path);
    else if (hasBinaryExtension(path) || statOf(file)) return undefined;
  }
  const found = new Findings(root);
  found.add(edited);
  if (found.files.size < edited.length) return undefined;
  return { ...last, files: [...found.files.values()], folders: [], partial: true };
}
