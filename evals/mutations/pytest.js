import { spawnSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const TIME_LIMIT_MS = 600_000;

/** Runs a clone's whole suite. Nothing if pytest never got to run it, as when conftest.py cannot be imported. */
export function runSuite({ root, scratch }, python, { trace = false } = {}) {
  const file = join(scratch, 'outcomes.json');
  rmSync(file, { force: true });
  const env = {
    ...process.env,
    PYTHONPATH: [join(root, 'src'), root, import.meta.dirname].join(delimiter),
    PYTHONDONTWRITEBYTECODE: '1',
    OUTCOMES: file,
    TRACE: trace ? '1' : '',
  };
  const args = [
    '-m',
    'pytest',
    '-q',
    '--tb=no',
    '-p',
    'outcomes',
    '-p',
    'no:cacheprovider',
    '--continue-on-collection-errors',
  ];
  const { error } = spawnSync(python, args, { cwd: root, env, stdio: 'ignore', timeout: TIME_LIMIT_MS });
  if (error) throw new Error(`${python} could not run pytest: ${error.message}`);
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (cause) {
    if (cause.code === 'ENOENT') return undefined;
    throw cause;
  }
}
