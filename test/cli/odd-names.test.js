import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { shellLine } from '../../src/model/shell.ts';
import { cleanEnv, commandIn, PROJECT, runProgram } from '../support/cli.js';
import { scratchFolder, scratchRepo } from '../support/scratch.js';

const NAME = "my 'repo' $(echo HI)";
const TEST = 'test_\u001B[2J\u009B.py';
const FILES = { 'a.py': 'def a():\n    return 1\n', [TEST]: 'from a import a\n\ndef test_a():\n    assert a()\n' };
const { folder } = scratchRepo(FILES, NAME);
const env = cleanEnv();
const aftershock = commandIn(folder, env);
const PROGRAM = [process.execPath, join(PROJECT, 'bin/aftershock.js')];

test("a program gets a test's name as it is, and a terminal none of its control characters", async () => {
  assert.equal((await aftershock(['tests', 'a.py'])).stdout, `${TEST}\n`);
  const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', ...PROGRAM, 'tests', 'a.py'];
  assert.match((await runProgram('python3', onTerminal, { cwd: folder, env })).stdout, /test_\uFFFD\[2J\uFFFD\.py/);
  const { stdout } = await aftershock(['tests', 'a.py', '--json']);
  assert.doesNotMatch(stdout, /[^\P{Cc}\n]/u);
  assert.equal(JSON.parse(stdout).tests[0].path, TEST);
});

test('--repo takes the folder of an indexed repository, and a printed command can be pasted', async () => {
  const cwd = scratchFolder();
  const { stdout } = await aftershock(['who-calls', 'a.py#a', '--repo', folder, '--json'], { cwd });
  assert.equal(JSON.parse(stdout).callers[0].symbol, 'test_a');

  const namesake = scratchRepo({ 'b.py': '' }, NAME).folder;
  const [, words] = /\(aftershock (drop-repo .*)\)\.$/m.exec((await aftershock(['index', namesake])).stderr);
  assert.equal((await runProgram('sh', ['-c', `${shellLine(PROGRAM)} ${words}`], { cwd, env })).status, 0);
  assert.equal((await aftershock(['index', namesake])).status, 0);
});
