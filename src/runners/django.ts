import { folderOf, nearest } from './project.ts';
import { inEnvironment, moduleName, PYTHON } from './python.ts';
import { anyOf, type Runner } from './runner.ts';

export const django: Runner = {
  ...PYTHON,
  name: 'django',
  programs: ['manage.py test', 'django-admin test', '-m django test'],
  command: ['python', 'manage.py', 'test'],
  configs: /^manage\.py$/,
  suitesIn: (folder, project) =>
    folder.text('manage.py')?.includes('django')
      ? [{ command: inEnvironment(project, folder.path, 'python', 'manage.py', 'test') }]
      : [],
  anywhere: true,
  valued: anyOf(
    `-[kv] --verbosity --settings --pythonpath --parallel --shuffle --(?:exclude-)?tag --testrunner --durations`,
  ),
  overrules: anyOf('-[pt] --pattern --top-level-directory'),
  select({ tests, project, folder, asOperands }) {
    const labels = tests.map((path) => moduleName(path, nearest(project, folderOf(path), 'manage.py') ?? folder));
    const odd = labels.find((label) => !/^[\p{L}\d_]+(?:\.[\p{L}\d_]+)*$/u.test(label));
    return odd ? `${odd} is not a name that it could import` : [asOperands(labels)];
  },
};
