import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, before, test } from 'node:test';
import fc from 'fast-check';
import { GRACE_MS } from '../../src/store/backend.ts';
import { buildGraph } from '../support/build-graph.js';
import { openStore } from '../../src/store/open-store.ts';
import { api, client, commit, contentsOf, file, update } from './samples.js';

/** What every store must do. Call it inside a suite. */
export function storeContract(settings) {
  let store;
  const names = [];
  const newName = (prefix = 'contract') => names[names.push(`${prefix}-${randomUUID()}`) - 1];
  const indexed = async (options = { files: [api, client], commits: [commit(1)] }, name = newName()) => {
    await store.apply(update(name, 'v1', options));
    return name;
  };
  const stored = async (name) => contentsOf(await store.open(name));

  before(async () => {
    store = await openStore(await settings());
    await store.ping();
  });
  after(async () => {
    for (const name of names) await store.drop(name);
    await store.close();
  });

  test('an unknown repository has no manifest and no snapshot', async () => {
    assert.deepEqual([await store.manifest('unknown'), await store.open('unknown')], [undefined, undefined]);
    await store.drop('unknown');
  });

  test('what is applied comes back', async () => {
    const commits = [
      { ...commit(3, []), merge: true, merged: 2 },
      commit(2, [{ path: 'lib/api.py', status: 'renamed', from: 'api.py' }]),
      commit(1, [
        { path: 'api.py', status: 'added' },
        { path: 'old.py', status: 'deleted' },
      ]),
    ];
    const files = [file('empty.py', ''), api, client, file('z.py', '\ufeffa\0b 🌍')];
    const name = await indexed({ files: files.toReversed(), commits });
    const expected = await contentsOf({
      graph: buildGraph(files),
      commits,
      terms: files.map(({ content }) => content.terms),
      texts: () => files.map(({ record, content }) => [record.path, content.text]),
    });
    assert.deepEqual(await stored(name), expected);
    assert.deepEqual(await store.manifest(name), update(name, 'v1').manifest());
    assert.deepEqual(
      (await store.list()).find((manifest) => manifest.name === name),
      await store.manifest(name),
    );
  });

  test('text is searched literally, and unknown paths are left out', async () => {
    const snapshot = await store.open(await indexed());
    assert.deepEqual(await snapshot.filesContaining('Client'), ['lib/api.py', 'lib/client.py']);
    assert.deepEqual(await snapshot.filesContaining('"ünï"'), ['lib/api.py']);
    for (const text of ['CLIENT', '%', '.*', "' OR 1=1"]) assert.deepEqual(await snapshot.filesContaining(text), []);
    assert.deepEqual([...(await snapshot.texts(['missing', 'lib/api.py'])).keys()], ['lib/api.py']);
  });

  test('a file sent without content keeps its text and terms', async () => {
    const name = await indexed();
    const relinked = { ...api, graph: { ...api.graph, uses: [] } };
    await store.apply(update(name, 'v2', { baseVersion: 'v1', files: [{ ...relinked, content: undefined }] }));
    assert.deepEqual(
      await stored(name),
      await stored(await indexed({ files: [relinked, client], commits: [commit(1)] })),
    );
  });

  test('any run of updates leaves what a fresh index holds', async () => {
    const edit = fc.tuple(fc.constantFrom('a.py', 'b.py', 'c.py'), fc.constantFrom('one', 'two', null));
    const step = fc.record({ edits: fc.array(edit, { maxLength: 3 }), added: fc.nat(2), replace: fc.boolean() });
    const check = async (steps) => {
      const name = await indexed({});
      const files = new Map();
      let commits = [];
      for (const [index, { edits, added, replace }] of steps.entries()) {
        const changes = [...new Map(edits)];
        const written = changes.filter(([, text]) => text).map(([path, text]) => file(path, text));
        const removed = changes.filter(([, text]) => !text).map(([path]) => path);
        const news = Array.from({ length: added }, (_, n) => commit(index * 10 - n));
        await store.apply(
          update(name, `v${index + 2}`, {
            baseVersion: `v${index + 1}`,
            files: written,
            removed,
            commits: news,
            replace,
          }),
        );
        for (const each of written) files.set(each.record.path, each);
        for (const path of removed) files.delete(path);
        commits = replace ? news : [...news, ...commits];
      }
      assert.deepEqual(await stored(name), await stored(await indexed({ files: files.values(), commits })));
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), check), { seed: 2, numRuns: 5 });
  });

  test('a long history keeps its order when commits are added', async () => {
    const commits = Array.from({ length: 2100 }, (_, index) => commit(2100 - index));
    const name = await indexed({ commits: commits.slice(1050) });
    await store.apply(update(name, 'v2', { baseVersion: 'v1', commits: commits.slice(0, 1050) }));
    assert.deepEqual((await store.open(name)).commits, commits);
  });

  test('an update with no base replaces everything', async () => {
    const name = await indexed();
    await store.apply(update(name, 'v2', { files: [client] }));
    assert.deepEqual(await stored(name), await stored(await indexed({ files: [client] })));
  });

  test('a snapshot keeps its text after a write, until the grace period ends', async (t) => {
    const name = await indexed();
    const old = await store.open(name);
    await store.apply(
      update(name, 'v2', { baseVersion: 'v1', files: [file('lib/api.py', 'rewritten')], removed: ['lib/client.py'] }),
    );
    await store.apply(update(name, 'v3', { baseVersion: 'v2', files: [client] }));
    assert.equal((await old.texts(['lib/api.py'])).get('lib/api.py'), api.content.text);
    assert.deepEqual([await old.filesContaining('rewritten'), await old.filesContaining('get(')], [[], ['lib/api.py']]);

    t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 2 * GRACE_MS });
    await store.apply(update(name, 'v4', { baseVersion: 'v3' }));
    await assert.rejects(old.texts(['lib/api.py']), { code: 'index_conflict' });
    assert.deepEqual((await stored(name)).texts, [
      ['lib/api.py', 'rewritten'],
      ['lib/client.py', client.content.text],
    ]);
  });

  test('a reader sees the old version during a write, and after one that fails', async () => {
    const name = await indexed();
    const before = await stored(name);
    async function* files() {
      yield file('lib/api.py', 'half done');
      assert.deepEqual(await stored(name), before);
      throw new Error('the source vanished');
    }
    for (const baseVersion of ['v1', undefined]) {
      await assert.rejects(store.apply(update(name, 'v2', { baseVersion, files: files() })), /the source vanished/);
      assert.deepEqual(await stored(name), before);
    }
  });

  test('of two updates on one base, one wins and the other is told', async () => {
    const name = await indexed();
    const results = await Promise.allSettled(
      ['left', 'right'].map((side) =>
        store.apply(update(name, side, { baseVersion: 'v1', files: [file('new.py', side)] })),
      ),
    );
    assert.deepEqual(results.map(({ reason }) => reason?.code).sort(), ['index_conflict', undefined]);
    const { manifest, texts } = await store.open(name);
    assert.equal((await texts(['new.py'])).get('new.py'), manifest.version);
  });

  test('dropping a repository leaves the others, even those with a like name', async () => {
    const name = await indexed(undefined, newName('../a b`}'));
    const other = await indexed({ files: [client] }, names[names.push(name.toUpperCase()) - 1]);
    await store.drop(name);
    assert.equal(await store.open(name), undefined);
    assert.deepEqual((await stored(other)).texts, [['lib/client.py', client.content.text]]);
    await assert.rejects(store.apply(update(name, 'v2', { baseVersion: 'v1' })), { code: 'index_conflict' });
  });

  test('vectors are found by cosine, within one repository and model', async () => {
    const { vectors } = store;
    const [name, other] = [await indexed({}), await indexed({})];
    const symbol = (key, ...values) => ({ name: key, key, vector: Int8Array.of(...values) });
    const near = async (repo, model = 'm') =>
      (await vectors.nearest(repo, model, Int8Array.of(100, 0), 2)).map(
        (found) => `${found.symbol} ${found.similarity.toFixed(2)}`,
      );
    await vectors.put(name, 'm', [
      { path: 'a.py', stamp: '1', symbols: [symbol('west', -127, 0), symbol('east', 127, 0)] },
      { path: 'a.pyi', stamp: '2', symbols: [symbol('north', 0, 127)] },
    ]);
    assert.deepEqual(
      [await near(name), await near(other), await near(name, 'n')],
      [['a.py#east 1.00', 'a.pyi#north 0.00'], [], []],
    );

    await vectors.put(name, 'm', [
      { path: 'a.py', symbols: [] },
      { path: 'b.py', stamp: '3', symbols: [symbol('between', 90, 90)] },
    ]);
    assert.deepEqual(await near(name), ['b.py#between 0.71', 'a.pyi#north 0.00']);
    assert.deepEqual(
      await vectors.stamps(name),
      new Map([
        ['a.pyi', '2'],
        ['b.py', '3'],
      ]),
    );
    assert.deepEqual(await vectors.find(name, ['west', 'south']), new Map([['west', Int8Array.of(-127, 0)]]));
    await store.drop(name);
    assert.deepEqual([await near(name), await vectors.stamps(name)], [[], new Map()]);
  });

  test('threads are kept until they expire, are deleted, or their repository is dropped', async () => {
    const { threads } = store;
    const repo = await indexed();
    const thread = () => ({
      id: randomUUID(),
      owner: 'key',
      repo,
      expiresAt: Date.now() + 600_000,
      exchanges: [{ question: 'é\0' }],
    });
    const [kept, deleted, expired] = [thread(), thread(), { ...thread(), expiresAt: Date.now() - 1 }];
    await Promise.all([{ ...kept, exchanges: [] }, deleted, expired].map((each) => threads.put(each)));
    await threads.put(kept);
    await threads.delete(deleted.id);
    assert.deepEqual(await Promise.all([kept, deleted, expired].map(({ id }) => threads.get(id))), [
      kept,
      undefined,
      undefined,
    ]);
    await store.drop(repo);
    assert.equal(await threads.get(kept.id), undefined);
  });
}
