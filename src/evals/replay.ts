import { existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { resolveCommit } from '../git/refs.ts';
import { git } from '../git/run.ts';
import { createCatalog } from '../indexer/catalog.ts';
import { AftershockError } from '../model/errors.ts';
import type { Repository } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Threads } from '../model/thread.ts';
import { openStore } from '../store/open-store.ts';
import type { Case } from './case.ts';
import { leaveOut } from './leave-out.ts';

const NAME = 'evaluated';
/** Never indexed, so not worth writing out; a clone that was filtered by size does not even have them. */
const MEDIA = ['png', 'jpg', 'jpeg', 'gif', 'webp', 'webm', 'mp4', 'mov', 'psd', 'pdf', 'zip', 'jar', 'gz'];

/** Indexes a repository as it stood at any of its commits, without touching it or the user's indexes. */
export interface Replay {
  readonly threads: Threads;
  /** All that a case may see. It has no checkout, through which a later commit could be read. */
  repositoryFor(item: Pick<Case, 'sha' | 'base'>): Promise<Repository>;
  close(): Promise<void>;
}

/** A work tree with no refs of its own, which borrows the objects of `root`. */
async function borrow(root: string, tree: string): Promise<void> {
  const facts = await git(root, ['rev-parse', '--git-common-dir', '--show-object-format']);
  const [common = '', format] = facts.trimEnd().split('\n');
  await mkdir(tree, { recursive: true });
  await git(tree, ['init', '--quiet', '--template=', `--object-format=${format}`]);
  await writeFile(join(tree, '.git/objects/info/alternates'), `${resolve(root, common, 'objects')}\n`);
  await git(tree, ['config', 'core.sparseCheckout', 'true']);
  await mkdir(join(tree, '.git/info'), { recursive: true });
  await writeFile(join(tree, '.git/info/sparse-checkout'), ['/*', ...MEDIA.map((end) => `!*.${end}`), ''].join('\n'));
  const shallow = resolve(root, common, 'shallow');
  if (existsSync(shallow)) await copyFile(shallow, join(tree, '.git/shallow'));
}

/** `commit` is where cases with no `base` are asked. Everything is written below `folder`. */
export async function openReplay(root: string, commit: string, folder: string, given: Settings): Promise<Replay> {
  const tree = join(folder, 'tree');
  await borrow(root, tree);
  const settings = { ...given, home: join(folder, 'home'), neo4j: undefined };
  const store = await openStore(settings);
  const catalog = createCatalog({ settings, store, role: 'indexer' });
  let current: { at: string; repository: Repository; seen: Set<string> } | undefined;

  async function indexAt(at: string) {
    if (!(await resolveCommit(root, at)))
      throw new AftershockError(
        'unknown_ref',
        `A case is asked at commit ${at}, which is missing. Fetch the whole history.`,
      );
    await git(tree, ['checkout', '--quiet', '--force', '--detach', at, '--']);
    const report = await catalog.index({ source: tree, name: NAME });
    const gap = report.warnings.find(({ code }) => code === 'embeddings_incomplete');
    if (gap) {
      const remedy = 'Scores with a part of the vectors would mislead: try again, or unset VOYAGE_API_KEY.';
      throw new AftershockError('invalid_settings', `${gap.message.replace(/ The next .*/, '')} ${remedy}`);
    }
    const { snapshot, warnings, nearest } = await catalog.open(NAME);
    return { at, repository: { snapshot, warnings, nearest }, seen: new Set(snapshot.commits.map(({ sha }) => sha)) };
  }

  return {
    threads: store.threads,
    async repositoryFor({ sha, base }) {
      const at = base ?? commit;
      if (current?.at !== at) current = await indexAt(at);
      if (base === undefined) return leaveOut(current.repository, sha);
      if (!current.seen.has(sha)) return current.repository;
      throw new AftershockError(
        'invalid_request',
        `The case of commit ${sha} would see itself: its base ${base} holds it.`,
      );
    },
    async close() {
      await catalog.close();
      await store.close();
    },
  };
}
