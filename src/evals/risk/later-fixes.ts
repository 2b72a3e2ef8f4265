import { git } from '../../git/run.ts';
import { isFixTitle } from '../../history/fixes.ts';
import { languageOf, testRoleOf } from '../../languages/paths.ts';

/** A fix that rewrites more is a rework, and blames nobody. */
const MOST_REWRITTEN = 60;
/** In commits. A fault that nobody met for longer is not one that a reviewer would have caught. */
export const HORIZON = 300;
/** Too short or plain to be told from its like. */
const TELLS_NOTHING = /^(?:.{0,11}|(?:\/\/|\/?\*|#|import |from ).*)$/;

/** The lines of production code that a patch adds and removes, each with its file's name. */
function linesIn(patch: string) {
  const [added, removed] = [new Set<string>(), new Set<string>()];
  for (const part of patch.split(/^diff --git /m)) {
    const path = /^\+\+\+ b\/(.*)/m.exec(part)?.[1];
    if (!path || !languageOf(path) || testRoleOf(path)) continue;
    for (const [, sign, text = ''] of part.slice(part.indexOf('\n@@')).matchAll(/^([+-])\s*(.*?)\s*$/gm))
      if (!TELLS_NOTHING.test(text)) (sign === '+' ? added : removed).add(`${path.split('/').at(-1)}\n${text}`);
  }
  return { added: added.difference(removed), removed: removed.difference(added) };
}

/**
 * For each of the newest `count` commits, oldest first: whether it was reverted, or a later commit that calls itself a fix
 * rewrote one of its lines. Lines are followed by their text, which holds across branches where their numbers do not.
 */
export async function laterFixes(root: string, head: string, count: number): Promise<Map<string, boolean>> {
  const options = [
    '--no-merges',
    '--topo-order',
    '--reverse',
    '--patch',
    '-U0',
    '-M',
    '--diff-filter=AMR',
    `-${count}`,
  ];
  const log = await git(root, ['log', ...options, '--format=%x01%H%x02%s%x02%b%x02', head, '--']);
  const fixed = new Map<string, boolean>();
  const origins = new Map<string, { sha: string; turn: number }>();
  for (const [turn, entry] of log.split('\n\x01').entries()) {
    const [sha = '', title = '', body = '', patch = ''] = entry.replace('\x01', '').split('\x02');
    const { added, removed } = linesIn(patch);
    const reverted = /This reverts commit (\w+)/.exec(body)?.[1];
    if (reverted && fixed.has(reverted)) fixed.set(reverted, true);
    if (isFixTitle(title) && removed.size <= MOST_REWRITTEN) {
      for (const line of removed) {
        const origin = origins.get(line);
        if (origin && turn - origin.turn <= HORIZON) fixed.set(origin.sha, true);
      }
    }
    fixed.set(sha, false);
    for (const line of added) origins.set(line, { sha, turn });
  }
  return fixed;
}
