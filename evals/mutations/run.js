// Breaks functions of a Python repository one at a time, runs its real suite, and checks that each test file that
// fails was selected. PYTHON must have the repository's test dependencies.
//   node evals/mutations/run.js REPO --python PYTHON [--commit REF] [--count 20] [--seed 1]
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { runSuite } from './pytest.js';
import { percent, shuffled, withClone } from './workbench.js';

const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { python: text('python3'), commit: text('HEAD'), count: text('20'), seed: text('1') },
});

await withClone(positionals[0], values.commit, async (clone) => {
  const repository = await clone.open();
  const baseline = runSuite(clone, values.python);
  if (!baseline) throw new Error('The suite does not start. Install its dependencies for --python.');
  const suite = Object.keys(baseline.ran);
  const paths = repository.snapshot.graph.files
    .filter(({ path, language, test }) => language === 'python' && !test && !/^(?:docs|examples|scripts)\//.test(path))
    .map(({ path }) => path);
  const listing = execFileSync(values.python, [join(import.meta.dirname, 'functions.py'), ...paths], {
    cwd: clone.root,
  });
  const functions = shuffled(JSON.parse(listing), values.seed, ({ path, name }) => `${path}#${name}`);

  const rows = [];
  for (const { path, name, line, indent } of functions) {
    if (rows.length === Number(values.count)) break;
    const file = join(clone.root, path);
    const original = readFileSync(file, 'utf8');
    const fault = `${' '.repeat(indent)}raise RuntimeError("broken on purpose")`;
    writeFileSync(
      file,
      original
        .split('\n')
        .toSpliced(line - 1, 0, fault)
        .join('\n'),
    );
    const { answer } = await answerImpact(repository, { diff: clone.git('diff') });
    const outcome = runSuite(clone, values.python);
    writeFileSync(file, original);

    const failures = outcome ? outcome.failed.filter((test) => !baseline.failed.includes(test)) : suite;
    const failed = [...new Set(failures.map((test) => test.split('::')[0]))];
    // A function whose fault no test notices can prove nothing.
    if (failed.length === 0) continue;
    const selected = answer.tests.map((test) => test.path).filter((test) => suite.includes(test));
    const missed = failed.filter((test) => !selected.includes(test));
    rows.push({
      failed: failed.length,
      selected: selected.length,
      missed: missed.length,
      first: failed.includes(selected[0]),
    });
    console.log(
      `${path}#${name}: ${failed.length} failed, ${selected.length} selected`,
      ...missed.map((test) => `MISSED ${test}`),
    );
  }
  const sum = (key) => rows.reduce((total, row) => total + Number(row[key]), 0);
  const all = rows.length * suite.length;
  console.log(
    `${rows.length} functions, ${suite.length} test files: ${sum('failed')} failures, ${sum('missed')} not selected; ` +
      `${percent(sum('selected'), all)}% selected, ${percent(sum('failed'), all)}% failed; the first failed for ${sum('first')}.`,
  );
  if (sum('missed') > 0) process.exitCode = 1;
});
