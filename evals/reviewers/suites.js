// `truth` says who counts as a commit's reviewer: those its trailers name, or whoever merged it for its author.
// `windows` is how many windows of history to take, from `commit` backwards.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { casesFrom } from '../../src/evals/reviewers/cases.ts';
import { readHistory } from '../../src/git/log.ts';
import { syncClone } from '../../src/git/remote.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { sourceOf } from '../suites.js';

export const SUITES = JSON.parse(readFileSync(join(import.meta.dirname, 'suites.json'), 'utf8'));

export async function loadCases(pinned, clones) {
  const source = sourceOf(pinned.repository, clones);
  const { home } = readSettings({ AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
  const root = existsSync(source) ? source : await syncClone(home, source);
  const { commits, mark } = await readHistory(root, { head: pinned.commit });
  if (!mark) throw new Error(`${source} has no commit ${pinned.commit}. Fetch its whole history.`);
  return casesFrom(commits, pinned);
}
