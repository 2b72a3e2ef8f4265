import { installed, uses } from './javascript.ts';
import { anyOf, byPaths, type Runner } from './runner.ts';

/** For JavaScript and for Ruby, which take the same arguments. */
export const cucumber: Runner = {
  name: 'cucumber',
  programs: ['cucumber-js', 'cucumber'],
  command: ['npx', 'cucumber-js'],
  files: /\.feature$/,
  configs: /^(?:package\.json|Gemfile)$/,
  suitesIn(folder, project) {
    if (/^\s*gem ['"]cucumber/m.test(folder.text('Gemfile') ?? ''))
      return [{ command: ['bundle', 'exec', 'cucumber'] }];
    const isUsed = uses(folder, '@cucumber/cucumber', /\bcucumber-js\b/);
    return isUsed ? [{ command: installed(project, folder, 'cucumber-js') }] : [];
  },
  valued: anyOf(`-[cfinoprt] --config --format(?:-options)? --import --name --out --profile --require(?:-module)? --tags
    --loader --parallel --retry --order --world-parameters`),
  select(job) {
    // Both look for step definitions beside the features that they are given, unless they are told where.
    const isTold = job.words.some((word) => anyOf('-[ri] --require --import').test(word));
    const nested = job.paths.every((path) => /^features\/[^/]+$/.test(path)) ? [] : job.paths;
    const isRuby = job.project.paths.some((path) => /(?:^|\/)features\/step_definitions\/.*\.rb$/.test(path));
    return isRuby && !isTold && nested.length > 0
      ? [job.asOperands(['--require', 'features', ...job.paths])]
      : byPaths(job);
  },
};
