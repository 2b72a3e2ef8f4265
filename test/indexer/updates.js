import assert from 'node:assert/strict';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import fc from 'fast-check';
import { scratchRepo } from '../support/scratch.js';
import { walkOf } from '../support/walk-contents.js';
import { contentsOf } from './index-contents.js';
import { configuration, fileIn } from './random-project.js';

const KEPT = 'README.md';

function someFile(repo, number) {
  const paths = repo.git('ls-files', '-co').split('\n');
  const present = paths.filter(
    (path) => path && path !== KEPT && !path.startsWith('base/') && existsSync(join(repo.folder, path)),
  );
  return present[number % present.length];
}

const FUNCTIONS = {
  '.py': (name) => `def ${name}():\n    return Beta()\n`,
  '.ts': (name) => `export function ${name}() { return new Beta(); }\n`,
  '.go': (name) => `func ${name}() Beta { return Beta{} }\n`,
  '.rs': (name) => `pub fn ${name}() -> Beta { Beta }\n`,
};

/** What a developer does to a checkout. Each takes a number to choose by, and a file to write. */
const STEPS = {
  write: (repo, _, [path, text]) => repo.write({ [path]: text }),
  append(repo, number) {
    const path = someFile(repo, number);
    const addition = FUNCTIONS[extname(path)]?.(['load', 'save', 'Make', 'Alpha'][number % 4]) ?? '';
    appendFileSync(join(repo.folder, path), addition);
  },
  delete: (repo, number) => repo.write({ [someFile(repo, number)]: null }),
  binary: (repo, number) => repo.write({ [someFile(repo, number)]: Buffer.alloc(9) }),
  rename(repo, number, [path]) {
    const from = someFile(repo, number);
    const to = extname(from) === extname(path) ? path : `moved/${from}`;
    repo.write({ [from]: null, [to]: readFileSync(join(repo.folder, from)) });
  },
  commit: (repo, _, [path, text]) => repo.commit({ [path]: text }),
  discard: (repo) => repo.git('reset', '-q', '--hard'),
  revert(repo, number) {
    repo.commit({ [KEPT]: `${number} ${repo.git('rev-parse', 'HEAD')}` });
    repo.git('revert', '--no-edit', 'HEAD');
  },
  switch(repo, number) {
    repo.commit({});
    repo.git('checkout', '-q', ['main', 'side'][number % 2]);
  },
  rebase(repo, number) {
    repo.commit({});
    const branch = repo.git('branch', '--show-current').trim();
    const oldBase = repo.git('merge-base', 'HEAD', 'base').trim();
    repo.git('checkout', '-q', 'base');
    repo.commit({ 'base/use.txt': `${number}` });
    repo.git('rebase', '-q', '--onto', 'base', oldBase, branch);
  },
};

const stepWith = (file) =>
  fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.constant('write'), fc.nat(), file) },
    { weight: 3, arbitrary: fc.tuple(fc.constant('append'), fc.nat(), file) },
    { weight: 2, arbitrary: fc.tuple(fc.constant('write'), fc.nat(), configuration) },
    { weight: 6, arbitrary: fc.tuple(fc.constantFrom(...Object.keys(STEPS)), fc.nat(), file) },
  );

/** Takes random projects through random steps, and after each compares the updated index with a fresh one. */
export async function assertUpdatesEqualFreshIndex({ catalog, freshCatalog, languages, seed, runs, steps }) {
  const file = fileIn(languages);
  const files = (minLength) => fc.array(file, { minLength, maxLength: minLength + 5 }).map(Object.fromEntries);
  const story = [
    files(40),
    files(5),
    fc.array(configuration, { minLength: 4 }),
    fc.array(stepWith(file), { minLength: steps, maxLength: steps }),
  ];
  let resolvedUses = 0;
  const property = fc.asyncProperty(...story, async (first, side, configurations, taken) => {
    const repo = scratchRepo({ ...first, ...Object.fromEntries(configurations), [KEPT]: 'Kept' });
    repo.git('branch', 'base');
    repo.git('checkout', '-q', '-b', 'side');
    repo.commit(side);
    const request = { source: repo.folder, name: `updates-${process.pid}` };
    await catalog.index(request);
    try {
      for (const [kind, number, written] of taken) {
        STEPS[kind](repo, number, written);
        const { snapshot, warnings } = await catalog.open(request.name);
        assert.deepEqual(warnings, []);
        await freshCatalog.index({ ...request, clear: true });
        const fresh = await freshCatalog.open(request.name);
        assert.deepEqual(await contentsOf(snapshot), await contentsOf(fresh.snapshot));
        assert.deepEqual(walkOf(snapshot.graph), walkOf(fresh.snapshot.graph));
        resolvedUses += snapshot.manifest.counts.resolved;
      }
    } finally {
      await Promise.allSettled([catalog.drop(request.name), freshCatalog.drop(request.name)]);
    }
  });
  await fc.assert(property, { seed, numRuns: runs, endOnFailure: true });
  assert.ok(resolvedUses > 0, 'the projects must have uses to get wrong');
}
