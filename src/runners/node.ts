import { importsTestFrom, JAVASCRIPT, SCRIPT_NAMES_PATHS, uses } from './javascript.ts';
import { anyOf, type Runner } from './runner.ts';

export const node: Runner = {
  ...JAVASCRIPT,
  name: 'node',
  programs: ['node … --test', 'tsx … --test'],
  command: ['node', '--test'],
  sign: importsTestFrom('node:test'),
  configs: /^package\.json$/,
  suitesIn(folder) {
    if (!uses(folder, 'node:test', /\b(?:node|tsx)\b.* --test(?: |$)/)) return [];
    return [{ command: uses(folder, 'tsx', /\btsx\b/) ? ['node', '--import', 'tsx', '--test'] : undefined }];
  },
  anywhere: true,
  valued: anyOf(String.raw`-[rC] --require --import --loader --conditions --env-file\S*
    --test-(?:reporter\S*|\w+-pattern|concurrency|timeout|shard|isolation|global-setup|coverage-..clude)`),
  unsafe: anyOf('--test-coverage-(?:lines|branches|functions)'),
  select(job) {
    if (job.fixedOperands.length > 0) return SCRIPT_NAMES_PATHS;
    // Node 20 takes paths and later versions globs, so no spelling of such a name suits both.
    const odd = job.paths.find((path) => /[*?[\]{}]|[!+@]\(/.test(path));
    return odd ? `${odd} would be read as a pattern` : [job.atEnd(job.paths)];
  },
};
