import { folderOf, joined, nameOf } from './project.ts';
import { inEnvironment } from './python.ts';
import { anyOf, byPaths, type Runner } from './runner.ts';

export const behave: Runner = {
  name: 'behave',
  programs: ['behave'],
  command: ['behave'],
  files: /\.feature$/,
  configs: /^(?:behave\.ini|\.behaverc|pyproject\.toml|setup\.cfg|tox\.ini|requirements[\w-]*\.txt)$/,
  suitesIn({ path, names, text }, project) {
    const hasSteps = () =>
      project.paths.some((file) => folderOf(file) === joined(path, 'features/steps') && nameOf(file).endsWith('.py'));
    const isUsed = names.some((name) => name.includes('behave') || /\bbehave\b/.test(text(name) ?? '')) || hasSteps();
    return isUsed ? [{ command: inEnvironment(project, path, 'behave') }] : [];
  },
  valued: anyOf(
    '-[Defijnot] --define --format --name --outfile --tags --include --exclude --junit-directory --stage --color',
  ),
  select: byPaths,
};
