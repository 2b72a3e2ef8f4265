import { stemOf } from './project.ts';
import { PYTHON } from './python.ts';
import { anyOf, byPaths, type Runner } from './runner.ts';

const DISCOVERS = anyOf('discover -[stp] --start-directory --top-level-directory --pattern');

export const unittest: Runner = {
  ...PYTHON,
  name: 'unittest',
  programs: ['-m unittest'],
  command: ['python', '-m', 'unittest'],
  operands: 'scope',
  valued: anyOf('-[kstp] --start-directory --top-level-directory --pattern --durations'),
  noTests: 5,
  select(job) {
    if (!job.words.some((word) => DISCOVERS.test(word))) return byPaths(job);
    // Discovery takes no names, and decides how modules are imported. So it stays, and its finds are filtered.
    if (job.words.some((word) => word.startsWith('-k'))) return 'a second -k would widen the first';
    return [job.atEnd([...new Set(job.tests.map(stemOf))].flatMap((name) => ['-k', `*${name}.*`]))];
  },
};
