import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { resolveCommit } from '../git/refs.ts';
import { checkOut, identifySource } from '../indexer/source.ts';
import { AftershockError } from '../model/errors.ts';
import type { RunOptions } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import { type Replay, openReplay } from './replay.ts';

export interface Workspace {
  /** Where git can read the repository's history. */
  root: string;
  commit: string;
  replay: Replay;
}

/** Runs `work` on a folder or a git URL, with a scratch index that is removed afterwards. */
export async function inWorkspace<Result>(
  { source, ref = 'HEAD', settings, ...options }: { source: string; ref?: string; settings: Settings } & RunOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const found = await identifySource(source);
  const root = found.kind === 'url' ? await checkOut(found, settings.home, options) : found.origin;
  const commit = await resolveCommit(root, ref);
  if (commit === undefined) {
    throw new AftershockError(
      'unknown_ref',
      `${found.origin} has no commit ${JSON.stringify(ref)} to take cases from.`,
    );
  }
  const folder = await mkdtemp(join(tmpdir(), 'aftershock-eval-'));
  try {
    const replay = await openReplay(root, commit, folder, settings);
    return await work({ root, commit, replay }).finally(() => replay.close());
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
