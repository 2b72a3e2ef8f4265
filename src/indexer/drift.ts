import { findCommit } from '../git/refs.ts';
import { messageOf, type Warning } from '../model/errors.ts';
import type { Checkout, Manifest } from '../model/repository.ts';

async function hasMoved(checkout: Checkout, { commit, dirty }: Manifest): Promise<boolean> {
  if ((await findCommit(checkout.root, 'HEAD')) !== commit) return true;
  // An index of uncommitted changes cannot be told from other such changes without reading the files.
  return !dirty && (await checkout.localChanges()) !== '';
}

/** A question never writes to a shared index, so it says when the asker's checkout holds something else. */
export async function driftOf(checkout: Checkout, manifest: Manifest): Promise<Warning[]> {
  if (manifest.commit === undefined) return [];
  const index = `the shared index, which stands at ${manifest.commit.slice(0, 8)}`;
  try {
    if (!(await hasMoved(checkout, manifest))) return [];
    const message = `Your checkout differs from ${index}. Uses that exist only in your checkout are not in this answer.`;
    return [{ code: 'stale_index', message }];
  } catch (error) {
    return [{ code: 'stale_index', message: `Your checkout could not be compared with ${index}. ${messageOf(error)}` }];
  }
}
