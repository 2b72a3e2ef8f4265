// What the checks against a compiler or a test suite share: a throwaway clone, its index, and a seeded sample.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createCatalog } from '../../src/indexer/catalog.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { openStore } from '../../src/store/open-store.ts';

/** Runs `use` on a clone of `source` at `commit`. `open()` gives the index of the clone as it then stands. */
export async function withClone(source, commit, use) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'aftershock-check-')));
  const root = join(scratch, 'clone');
  const git = (...args) => execFileSync('git', ['-C', root, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
  const settings = readSettings({ AFTERSHOCK_HOME: join(scratch, 'home') });
  const store = await openStore(settings);
  const catalog = createCatalog({ settings, store, role: 'indexer' });
  try {
    execFileSync('git', ['clone', '-q', '--', source, root]);
    git('checkout', '-q', '--detach', commit);
    const { manifest } = await catalog.index({ source: root });
    return await use({ root, scratch, git, open: () => catalog.open(manifest.name) });
  } finally {
    await catalog.close();
    await store.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The items in an order that the seed and their keys alone decide. */
export function shuffled(items, seed, keyOf) {
  const rank = (item) =>
    createHash('sha1')
      .update(`${seed} ${keyOf(item)}`)
      .digest('hex');
  return items
    .map((item) => [rank(item), item])
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, item]) => item);
}

export const percent = (part, whole) => ((100 * part) / Math.max(1, whole)).toFixed(1);
