import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readHistory } from '../../git/log.ts';
import { AftershockError } from '../../model/errors.ts';
import { type Case, casesFrom } from './cases.ts';

export interface Pinned {
  repo: string;
  commit: string;
  /** Who counts as a commit's reviewer: those its trailers name, or whoever merged it for its author. */
  truth: 'trailers' | 'mergers';
  /** Windows of history to take, from `commit` backwards. */
  windows: number;
}

export const FITTED_ON: Pinned[] = [
  { repo: 'golang/crypto', commit: '82adefa711cb', truth: 'trailers', windows: 24 },
  { repo: 'golang/sys', commit: 'e8c1c3274309', truth: 'trailers', windows: 24 },
  { repo: 'golang/text', commit: '724af9c35838', truth: 'trailers', windows: 24 },
  { repo: 'nodejs/node-gyp', commit: '42367da5a268', truth: 'trailers', windows: 24 },
  { repo: 'axios/axios', commit: '23a25af0688d', truth: 'mergers', windows: 24 },
  { repo: 'guzzle/guzzle', commit: '2779e868a002', truth: 'mergers', windows: 24 },
  { repo: 'junit-team/junit4', commit: '71c33ce55523', truth: 'mergers', windows: 24 },
  { repo: 'pallets/click', commit: '2c8cd3ac958a', truth: 'mergers', windows: 24 },
  { repo: 'pallets/werkzeug', commit: '1b00618e787f', truth: 'mergers', windows: 24 },
  { repo: 'psf/requests', commit: '1f6589ec3a1e', truth: 'mergers', windows: 24 },
  { repo: 'pytest-dev/pytest', commit: 'df87db7b0462', truth: 'mergers', windows: 24 },
  { repo: 'sinatra/sinatra', commit: 'cb22afd7902b', truth: 'mergers', windows: 24 },
];

export const HELD_OUT: Pinned[] = [
  { repo: 'GerritCodeReview/git-repo', commit: '35bbf701d04d', truth: 'trailers', windows: 4 },
  { repo: 'golang/net', commit: '0ca694d2a5ad', truth: 'trailers', windows: 4 },
  { repo: 'pallets/flask', commit: '2ac89889f4cc', truth: 'mergers', windows: 24 },
];

/** `clones` holds full clones, bare or not, as `owner+name/repo`, `owner+name` or `name`. */
export async function loadCases(clones: string, pinned: Pinned): Promise<Case[]> {
  const flat = pinned.repo.replace('/', '+');
  const folders = [`${flat}/repo`, flat, pinned.repo.replace(/.*\//, '')].map((name) => resolve(clones, name));
  const root = folders.find((folder) => existsSync(folder));
  const history = root === undefined ? undefined : await readHistory(root, { head: pinned.commit });
  if (!history?.mark) {
    throw new AftershockError(
      'not_a_repository',
      `Run: git clone --bare https://github.com/${pinned.repo} ${resolve(clones, flat)}`,
    );
  }
  return casesFrom(history.commits, pinned);
}
