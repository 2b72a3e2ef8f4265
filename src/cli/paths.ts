import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { splitSymbolId, symbolId } from '../model/symbol-id.ts';

const isOutside = (way: string) => way.split(sep)[0] === '..' || isAbsolute(way);

/**
 * A typed path from the repository's root. It is read from the current folder, as in git. If nothing is there but
 * something is at the root, that is meant, so that a path printed in an answer can be pasted anywhere.
 */
export function fromRoot(typed: string, root: string | undefined): string {
  if (root === undefined) return typed;
  const path = existsSync(typed) ? typed : typed.replaceAll('\\', '/');
  const way = relative(root, isAbsolute(path) && existsSync(path) ? realpathSync(path) : resolve(path));
  if (isOutside(way) || (!existsSync(path) && existsSync(join(root, path)))) return path;
  return way.split(sep).join('/') || '.';
}

/** The same for the path in `path#name` or `path:line`. */
export function symbolFromRoot(typed: string, root: string | undefined): string {
  const [, file, position] = /^(.+?)((?::\d+){1,2})$/.exec(typed) ?? [];
  if (file !== undefined) return fromRoot(file, root) + position;
  const { path, name } = splitSymbolId(typed);
  return path ? symbolId(fromRoot(path, root), name) : typed;
}

/** A path of the repository as a command in the current folder needs it. */
export function fromHere(path: string, root: string | undefined): string {
  if (root === undefined || isOutside(relative(root, process.cwd()))) return path;
  return relative(process.cwd(), join(root, path)).split(sep).join('/');
}

/** The root that commands in the current folder see: the checkout's, or from outside it this folder as if it were one. */
export const rootAround = (root: string | undefined): string =>
  root === undefined || isOutside(relative(root, process.cwd())) ? process.cwd() : root;
