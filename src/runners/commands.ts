import type { TestCommand } from '../model/impact.ts';
import { literalsIn } from './literals.ts';
import { narrow } from './narrow.ts';
import { folderOf, joined, nearest, type Project } from './project.ts';
import type { Suite } from './runner.ts';
import { ownerOf, type Suites } from './suites.ts';
import { JAVASCRIPT } from './javascript.ts';

/** One suite stands for all that are alike, since a suite with no configuration is made anew for each test. */
export function groupBySuite<Item>(
  items: readonly Item[],
  suiteOf: (item: Item) => Suite | undefined,
): [Suite, Item[]][] {
  const groups = new Map<string, [Suite, Item[]]>();
  for (const item of items) {
    const suite = suiteOf(item);
    if (!suite) continue;
    const key = [suite.runner.name, suite.folder, suite.config].join('\0');
    const group = groups.get(key) ?? [suite, []];
    groups.set(key, group);
    group[1].push(item);
  }
  return [...groups.values()];
}

/** The command that starts a suite, split where the runner's own arguments begin. */
export function commandOf({ runner, command = runner.command, config }: Suite): { head: string[]; args: string[] } {
  const end = runner.operands === 'tasks' ? -1 : command.length;
  return { head: command.slice(0, end), args: [...command.slice(end), ...(config ? [`--config=${config}`] : [])] };
}

/** The folder of the package whose `test` script is all that is known of how to run this file. */
export function scriptedPackage(path: string, project: Project): string | undefined {
  const folder = JAVASCRIPT.files.test(path) ? nearest(project, folderOf(path), 'package.json') : undefined;
  return folder !== undefined && literalsIn(project.text(joined(folder, 'package.json'))).has('scripts.test')
    ? folder
    : undefined;
}

/** Ready commands for these tests, by runner and folder. With `all`, each runs its whole suite. */
export function readyCommands(tests: readonly string[], suites: Suites, all: boolean): TestCommand[] {
  const { project } = suites;
  const owners = new Map(tests.map((path) => [path, ownerOf(path, suites)]));
  const known = groupBySuite(tests, (path) => owners.get(path)).flatMap(([suite, paths]): TestCommand[] => {
    const { head, args } = commandOf(suite);
    const about = { runner: suite.runner.name, folder: suite.folder || '.', tests: paths.length };
    const runs = all ? 'every test is selected' : narrow(paths, suite, project, suite.folder, { args, fixed: [] });
    if (typeof runs === 'string')
      return [{ ...about, argv: [...head, ...args, ...(suite.runner.everything ?? [])], whole: runs }];
    const first = runs.length > 0 && suite.prepare?.(head);
    return [
      ...(first ? [{ ...about, argv: first, tests: 0 }] : []),
      ...runs.map((ours, at) => ({ ...about, argv: [...head, ...ours], tests: at === 0 ? paths.length : 0 })),
    ];
  });
  const scripted = Map.groupBy(
    tests.filter((path) => !owners.get(path)),
    (path) => scriptedPackage(path, project),
  );
  const others = [...scripted].flatMap(([folder, { length }]) =>
    folder === undefined
      ? []
      : {
          runner: 'npm',
          folder: folder || '.',
          argv: ['npm', 'test'],
          tests: length,
          whole: 'its runner is not one that is known',
        },
  );
  return [...known, ...others];
}
