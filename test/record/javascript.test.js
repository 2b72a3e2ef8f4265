import assert from 'node:assert/strict';
import { test } from 'node:test';
import { without } from '../support/runners.js';
import { project } from './recorded.js';

function till({ script, from, typed }) {
  const extension = typed ? 'ts' : 'js';
  const take = (names, source) =>
    typed ? `import { ${names} } from '${source}';` : `const { ${names} } = require('${source}');`;
  const spec = (...lines) =>
    [from ? take('it', from) : '', take('run', `../src/till.${extension}`), ...lines].join('\n');
  const spawned = (kind) => `${take(kind, kind === 'Worker' ? 'node:worker_threads' : 'node:child_process')}`;
  return {
    'package.json': JSON.stringify({ type: typed ? 'module' : 'commonjs', scripts: { test: script } }),
    'rates.json': '{"vat": 2}',
    [`src/till.${extension}`]: [
      take('readFileSync', 'node:fs'),
      typed ? 'interface Unused {\n  a: number;\n  b: number;\n}' : '',
      "function add() {\n  return readFileSync('rates' + '.json');\n}",
      ...['sub', 'spawned', 'threaded'].map((name) => `function ${name}() {\n  return 1;\n}`),
      'const operations = { add, sub, spawned, threaded };',
      'function run(name) {\n  return operations[name]();\n}',
      typed ? 'export { run };' : 'module.exports = { run };',
    ].join('\n'),
    [`src/main.${extension}`]: `${take('run', `./till.${extension}`)}\nrun(process.argv.at(-1));\n`,
    [`test/add.test.${extension}`]: spec("it('adds', () => { run('add'); });"),
    [`test/sub.test.${extension}`]: spec(
      "for (const name of ['sub', 'add']) it('runs ' + name, () => { run(name); });",
    ),
    [`test/child.test.${extension}`]: spec(
      spawned('execFileSync'),
      `it('spawns', () => { execFileSync(process.execPath, ['src/main.${extension}', 'spawned'], { env: {} }); });`,
    ),
    [`test/thread.test.${extension}`]: spec(
      spawned('Worker'),
      `it('works', () => new Promise((done) => new Worker('./src/main.${extension}', { argv: ['threaded'] }).on('exit', done)));`,
    ),
  };
}

for (const runner of [
  { script: 'node --test', from: 'node:test', filter: '--test-name-pattern', typed: true },
  { script: 'vitest run --testTimeout=0', from: 'vitest', typed: true },
  { script: 'jest --maxWorkers=2 --no-cache --testTimeout=60000' },
  { script: 'mocha --timeout=0', filter: '--grep' },
]) {
  test(
    `${runner.script.split(' -')[0]} is recorded behind npm test, with its child processes, threads and reads`,
    { skip: without(runner.script.split(' ')[0]) },
    async () => {
      const shop = await project(till(runner));
      await shop.record(['npm', 'test', '--no-update-notifier']);
      if (runner.filter)
        await shop.record([
          ...runner.script.split(' '),
          runner.filter,
          'runs add',
          `test/sub.test.${runner.typed ? 'ts' : 'js'}`,
        ]);
      const source = `src/till.${runner.typed ? 'ts' : 'js'}`;
      assert.deepEqual(await shop.needs(`${source}#sub`), ['sub']);
      assert.deepEqual(await shop.needs(`${source}#spawned`), ['child']);
      assert.deepEqual(await shop.needs(`${source}#threaded`), ['thread']);
      assert.deepEqual(await shop.needs(`${source}#run`), ['add', 'child', 'sub', 'thread']);
      assert.deepEqual(await shop.needs('rates.json'), ['add', 'sub']);
    },
  );
}
