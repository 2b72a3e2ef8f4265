import type { Change } from '../impact/change/change.ts';
import { changeOf, readChange } from '../impact/change/read-change.ts';
import { git } from '../git/run.ts';
import type { ChangeRequest } from '../model/impact.ts';
import type { Repository } from '../model/repository.ts';

/** What the author of a commit could have sent while only these of its files were edited. None: all. */
export async function diffRequest(root: string, sha: string, paths: readonly string[]): Promise<ChangeRequest> {
  const output = await git(root, [
    'diff-tree',
    '--patch',
    '-M',
    '--root',
    '--always',
    '--format=%s',
    sha,
    '--',
    ...paths,
  ]);
  const lineEnd = output.indexOf('\n');
  return { title: output.slice(0, lineEnd), diff: output.slice(lineEnd + 1).trimStart() };
}

/** Reads a request as the product does. */
export const changeFor = async (repository: Repository, request: ChangeRequest): Promise<Change> =>
  changeOf(await readChange(repository, request), request);
