// What the runners of Python share.
import { folderOf, nearest, type Project, wayTo } from './project.ts';

export const PYTHON = { files: /\.py$/, holds: /^\s*(?:(?:async )?def test|class \w*Test)/m };

/** The command that starts a program in the project's own environment. */
export function inEnvironment(project: Project, folder: string, ...words: string[]): string[] {
  const manager = ['uv', 'poetry', 'pdm'].find((name) => nearest(project, folder, `${name}.lock`) !== undefined);
  return manager ? [manager, 'run', ...words] : words;
}

/** A file's name as a module, for a program that has `folder` on its search path. */
export const moduleName = (path: string, folder: string): string =>
  wayTo(path.endsWith('/__init__.py') ? folderOf(path) : path.replace(/\.py$/, ''), folder).replaceAll('/', '.');
