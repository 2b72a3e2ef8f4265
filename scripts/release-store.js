// Records a small index and a thread as each store holds them today. From then on the tests check that they can be read.
// Run it once for each FORMAT_VERSION, when that is released. It needs a build, and Java for Neo4j.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSettings } from '../src/settings/read-settings.ts';
import { FORMAT_VERSION } from '../src/store/format/version.ts';
import { Connection } from '../src/store/neo4j/connection.ts';
import { openStore } from '../src/store/open-store.ts';
import { machine, serve } from '../test/faults/processes.js';
import { NAME, plainContentsOf, VECTOR, writeFixture } from '../test/store/released.js';
import { neo4jEnv } from '../test/support/neo4j.js';
import { shopRepo } from '../test/support/shop.js';

const NEVER = Date.UTC(9000, 0);

// With these, the index has something in every field of the format.
const repo = shopRepo(NAME);
repo.git('checkout', '-q', '-b', 'web');
repo.commit({
  'web/base.ts':
    'export interface Shape { area(): number }\nexport class Box extends Error implements Shape { area() { return 1; } }\n',
  'web/index.ts':
    "export { Box } from './base';\nimport type { Shape } from './base';\nexport const größe = (s: Shape, o) => s.area() + o.area(...o);\n",
  'shop/tax.py':
    'import functools\n\n\nclass Tax:\n    def __len__(self):\n        return self.gone(rate=1)\n\n\n' +
    '@functools.singledispatch\ndef due():\n    from shop.prices import RATE, missing\n    return RATE\n',
  'tests/conftest.py': 'import pytest\n\n\n@pytest.fixture(autouse=True)\ndef clean():\n    pass\n',
  'broken.py': 'def half(typed,\n',
});
repo.git('mv', 'README.md', 'NOTES.md');
repo.commit(
  { 'broken.py': null, 'half.py': 'class Typed(\n', 'empty.txt': '' },
  { message: 'Tidy up\n\nReviewed-by: Reviewer <reviewer@example.com>\nCo-authored-by: Other <other@example.com>' },
);
repo.git('checkout', '-q', 'main');
repo.git('merge', '-q', '--no-ff', '-m', 'Merge the web part', 'web');

async function fill(env) {
  const service = await serve({ after: (kill) => process.on('exit', kill) }, [repo.folder], { env });
  const { thread } = (await service.request('/impact', { symbols: [VECTOR.symbol] })).body;
  // Reading a thread waits until it is written.
  await service.request(`/threads/${thread}`);
  await service.kill();

  const store = await openStore(readSettings(env));
  await store.threads.put({ ...(await store.threads.get(thread)), id: NAME, expiresAt: NEVER });
  await store.threads.delete(thread);
  const [path, name] = VECTOR.symbol.split('#');
  const symbols = [{ name, key: 'key', vector: VECTOR.values }];
  await store.vectors.put(NAME, VECTOR.model, [{ path, stamp: 'stamp', symbols }]);
  const contents = await plainContentsOf(store);
  await store.close();
  return contents;
}

const local = machine();
const contents = await fill(local);
const home = local.AFTERSHOCK_HOME;
const files = globSync('**/*.sqlite', { cwd: home }).map((path) => [path, readFileSync(join(home, path), 'base64')]);

const shared = machine(await neo4jEnv());
await fill(shared);
const connection = new Connection(readSettings(shared).neo4j);
const neo4j = await connection.read(
  'MATCH (n:Repo|AftershockPart|AftershockSealedThread) RETURN labels(n)[0] AS label, properties(n) AS properties',
);
await connection.close();

writeFixture(FORMAT_VERSION, { contents, sqlite: Object.fromEntries(files), neo4j });
