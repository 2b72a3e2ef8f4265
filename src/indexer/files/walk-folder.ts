import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { INSTALLED_FOLDERS } from '../../git/worktree.ts';
import { isOutOfReach } from './system-error.ts';

const NEVER_ENTERED = new Set(['.git', '.hg', '.svn', ...INSTALLED_FOLDERS]);

interface Rules {
  prefix: string;
  patterns: Ignore;
}

/** Lists what is below `start`, without git, by the .gitignore files on the way. It follows no link. */
export function walkFolder(root: string, start = ''): { paths: string[]; folders: string[] } {
  const found = { paths: [] as string[], folders: [] as string[] };
  const visit = (folder: string, outer: readonly Rules[]) => {
    const entries = unlessOutOfReach(() => readdirSync(join(root, folder), { withFileTypes: true }));
    if (!entries) return;
    found.folders.push(folder);
    const prefix = folder && `${folder}/`;
    const text = entries.some((entry) => entry.name === '.gitignore' && entry.isFile())
      ? unlessOutOfReach(() => readFileSync(join(root, folder, '.gitignore'), 'utf8'))
      : undefined;
    const rules = text
      ? [{ prefix, patterns: ignore({ ignoreCase: false, allowRelativePaths: true }).add(text) }, ...outer]
      : outer;
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (NEVER_ENTERED.has(entry.name) || isIgnored(rules, entry.isDirectory() ? `${path}/` : path)) continue;
      if (entry.isDirectory()) visit(path, rules);
      else found.paths.push(path);
    }
  };
  visit(start, []);
  return found;
}

/** The innermost file with an opinion decides. */
function isIgnored(rules: readonly Rules[], path: string): boolean {
  for (const { prefix, patterns } of rules) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function unlessOutOfReach<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isOutOfReach(error)) return undefined;
    throw error;
  }
}
