import { joined, type Project } from './project.ts';
import { anyOf, byPaths, type Job, type Runner, type Settings } from './runner.ts';

const MINITEST = { files: /(?:^|\/)(?:test_[^/]*|[^/]*_test)\.rb$|(?:^|\/)test\/.*_spec\.rb$/ };

const isRails = (folder: string, project: Project) => project.has(joined(folder, 'bin/rails'));

/** Some gems build assets in the task test:prepare, which Rails 7.1 and later leave out when they are given a path. */
function preparing(folder: string, project: Project): Settings['prepare'] {
  const gems = project.text(joined(folder, 'Gemfile')) ?? '';
  if (!/^\s*gem ['"](?:tailwindcss|dartsass|jsbundling|cssbundling)-rails/m.test(gems)) return undefined;
  return (head) => (/(?:rails|rake) t(?:est)?$/.test(head.join(' ')) ? head.with(-1, 'test:prepare') : undefined);
}

/** Rails leaves some folders out, unless it is given them. */
const pathsOf = ({ paths, project, folder }: Job) =>
  isRails(folder, project) ? paths.filter((path) => !/^test\/(?:system|dummy|fixtures)\//.test(path)) : paths;

/** Under Rails, or Minitest's own program. */
export const minitest: Runner = {
  ...MINITEST,
  name: 'minitest',
  programs: ['rails test', 'rails t', 'minitest'],
  command: ['bin/rails', 'test'],
  configs: /^Gemfile$/,
  suitesIn: ({ path }, project) => (isRails(path, project) ? [{ prepare: preparing(path, project) }] : []),
  valued: anyOf('-[nesiS] --name --include --exclude --seed --skip --environment'),
  select(job) {
    const paths = pathsOf(job);
    return paths.length > 0 ? byPaths({ ...job, paths }) : [];
  },
};

/** One glob for these paths. Rails takes it for a path only if it starts with a folder. */
function globOf(paths: readonly string[]): string {
  if (paths.length === 1) return paths.join('');
  const start = paths.every((path) => path.startsWith('test/')) ? 'test/' : '';
  return `${start}{${paths.map((path) => path.slice(start.length)).join(',')}}`;
}

/** Minitest and test-unit under Rake::TestTask or Rails' own task, which take one glob. */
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
    const command = project.has(joined(path, 'Gemfile')) ? ['bundle', 'exec', 'rake', 'test'] : undefined;
    return [{ command, whole, prepare: preparing(path, project) }];
  },
  unsafe: /^TEST=/,
  select(job) {
    const paths = pathsOf(job);
    const odd = paths.find((path) => /[\s,*?[\]{}]/.test(path));
    if (odd) return `${odd} would be read as a pattern`;
    return paths.length > 0 ? [job.atEnd([`TEST=${globOf(paths)}`])] : [];
  },
};
