import { joined } from './project.ts';
import { anyOf, byPaths, type Runner } from './runner.ts';

const MINITEST = { files: /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.rb$|(?:^|\/)test\/.*_spec\.rb$/ };

/** Under Rails, or Minitest's own program. */
export const minitest: Runner = {
  ...MINITEST,
  name: 'minitest',
  programs: ['rails test', 'rails t', 'minitest'],
  command: ['bin/rails', 'test'],
  configs: /^Gemfile$/,
  suitesIn: ({ path }, project) => (project.has(joined(path, 'bin/rails')) ? [{}] : []),
  valued: anyOf('-[nesi] --name --include --exclude --seed --environment'),
  select(job) {
    // Rails leaves these out unless it is given them.
    const paths = job.paths.filter((path) => !/^test\/(?:system|dummy|fixtures)\//.test(path));
    return paths.length > 0 ? byPaths({ ...job, paths }) : [];
  },
};

/** Minitest and test-unit under Rake::TestTask, which takes one glob. */
export const rake: Runner = {
  ...MINITEST,
  name: 'rake',
  programs: ['rake test'],
  command: ['rake', 'test'],
  usual: true,
  configs: /^Rakefile$/,
  suitesIn({ path, text }, project) {
    const whole = () =>
      text('Rakefile')?.includes('Minitest::TestTask') ? 'Minitest::TestTask takes no files' : undefined;
    return [{ command: project.has(joined(path, 'Gemfile')) ? ['bundle', 'exec', 'rake', 'test'] : undefined, whole }];
  },
  unsafe: /^TEST=/,
  select({ paths, atEnd }) {
    const odd = paths.find((path) => /[\s,*?[\]{}]/.test(path));
    if (odd) return `${odd} would be read as a pattern`;
    return [atEnd([`TEST=${paths.length > 1 ? `{${paths.join(',')}}` : paths.join('')}`])];
  },
};
