// Runs before each test file, in its worker. The first `afterAll` to be added is the last to run.
import { afterAll } from 'vitest';

const probe = process[Symbol.for('aftershock')];
const from = probe?.now();
// Vitest 5 adds source maps to the code only for a debugger.
const { inspector } = globalThis.__vitest_worker__?.config ?? {};
if (inspector) inspector.openInMainProcess = true;

const OUTCOMES = { pass: 'passed', fail: 'failed' };

function report(file, { tasks }, suites) {
  for (const task of tasks) {
    const names = [...suites, task.name];
    const outcome = task.mode === 'todo' ? 'passed' : (OUTCOMES[task.result?.state] ?? 'skipped');
    if (task.tasks) report(file, task, names);
    else probe.emit('test', { file, name: names.join(' > '), outcome });
  }
}

// Before Vitest 4.1 the suite is the first argument. Since then, that must be taken apart in the list of parameters.
// oxlint-disable-next-line no-empty-pattern
afterAll(function ({}, later) {
  const suite = later ?? arguments[0];
  if (!probe) return;
  report(suite.filepath, suite, []);
  probe.flush('test', { file: suite.filepath, from, to: probe.now() });
});
