import { findCommit } from './refs.ts';
import { git } from './run.ts';

/** Who made a change that names no author: the branch's latest author, or with no commits of its own, git's user. */
export async function likelyAuthor(
  root: string,
  { base, head = 'HEAD' }: { base?: string; head?: string } = {},
): Promise<string | undefined> {
  const [from, to] = base === undefined ? [] : await Promise.all([findCommit(root, base), findCommit(root, head)]);
  const latest =
    from && to && (await git(root, ['log', '-1', '--no-merges', '--format=%an <%ae>', to, `^${from}`, '--']));
  const author = latest || (await git(root, ['config', 'user.email'], { accept: [1] }));
  return author.trim().slice(0, 512) || undefined;
}
