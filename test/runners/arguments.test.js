import assert from 'node:assert/strict';
import { it } from 'node:test';
import { runnerNamed } from '../../src/runners/all.ts';
import { recognise } from '../../src/runners/recognise.ts';
import { runnerArguments } from '../../src/runners/runner.ts';

const paths = [
  't/test_a.py',
  '-p.py',
  '@list.py',
  'web/[id].test.ts',
  '--watch.test.js',
  'x/a_test.go',
  'x/b_test.go',
  'c_test.go',
];

it('gives each runner its own files, and none as an option', () => {
  assert.deepEqual(runnerArguments(runnerNamed('pytest'), paths), ['t/test_a.py', './-p.py', './@list.py']);
  assert.deepEqual(runnerArguments(runnerNamed('vitest'), paths), ['web/[id].test.ts', './--watch.test.js']);
  assert.deepEqual(runnerArguments(runnerNamed('jest'), paths), [
    '--runTestsByPath',
    'web/[id].test.ts',
    './--watch.test.js',
  ]);
  assert.deepEqual(runnerArguments(runnerNamed('go'), [...paths, '../up/d_test.go', '-x/e_test.go']), [
    './x',
    '.',
    '../up',
    './-x',
  ]);
});

it('gives nothing to a runner that has nothing to run', () => {
  assert.deepEqual(runnerArguments(runnerNamed('jest'), ['t/test_a.py']), []);
});

it('knows a runner by its command', () => {
  const commands = [
    'python -m pytest -q',
    'node_modules/.bin/jest',
    'npx vitest run',
    'go test -race',
    'go vet',
    'make',
  ];
  assert.deepEqual(
    commands.map((command) => recognise(command.split(' '))?.runner.name),
    ['pytest', 'jest', 'vitest', 'go', undefined, undefined],
  );
});
