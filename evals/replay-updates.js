// Replays a repository's last commits as updates, and after each compares the index with a fresh one.
// Usage: node evals/replay-updates.js REPO [--commits 100]    With NEO4J_URI set, the updates go to Neo4j.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { createCatalog } from '../src/indexer/catalog.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { openStore } from '../src/store/open-store.ts';
import { contentsOf } from '../test/indexer/index-contents.js';
import { walkOf } from '../test/support/walk-contents.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '100' } },
});
if (positionals.length !== 1) throw new Error('Name one repository, as a folder or a git URL.');

const scratch = mkdtempSync(join(tmpdir(), 'aftershock-replay-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const source = join(scratch, 'checkout');
const git = (...args) => execFileSync('git', ['-C', source, ...args], { encoding: 'utf8' }).trim();
execFileSync('git', ['clone', '-q', '--', positionals[0], source]);

async function indexer(env) {
  const settings = readSettings(env);
  const store = await openStore(settings);
  const catalog = createCatalog({ settings, store, role: 'indexer', lifetime: 'command' });
  const name = `replay-${process.pid}`;
  return {
    async index(clear) {
      const { work } = await catalog.index({ source, name, clear });
      const { snapshot } = await catalog.open(name);
      return { work, contents: { ...(await contentsOf(snapshot)), walk: walkOf(snapshot.graph) } };
    },
    async close() {
      await catalog.drop(name);
      await store.close();
    },
  };
}

const updated = await indexer({ ...process.env, AFTERSHOCK_HOME: join(scratch, 'updated') });
const fresh = await indexer({ AFTERSHOCK_HOME: join(scratch, 'fresh') });
const [first, ...commits] = git(
  'rev-list',
  '--first-parent',
  '--reverse',
  `-${Number(values.commits) + 1}`,
  'HEAD',
).split('\n');
const totals = { commits: commits.length, differing: 0, parsed: 0, resolved: 0, freshParsed: 0 };
git('checkout', '-q', '--detach', first);
await updated.index(false);
for (const commit of commits) {
  git('checkout', '-q', '--detach', commit);
  const [ours, truth] = [await updated.index(false), await fresh.index(true)];
  const keys = new Set([...Object.keys(ours.contents), ...Object.keys(truth.contents)]);
  const differing = [...keys].filter((key) => !isDeepStrictEqual(ours.contents[key], truth.contents[key]));
  if (differing.length > 0) {
    totals.differing++;
    console.error(`${commit.slice(0, 8)} differs in: ${differing.join(', ')}`);
  }
  totals.parsed += ours.work.parsed;
  totals.resolved += ours.work.resolved;
  totals.freshParsed += truth.work.parsed;
}
await Promise.all([updated.close(), fresh.close()]);
console.log(JSON.stringify(totals));
process.exitCode = totals.differing > 0 ? 1 : 0;
