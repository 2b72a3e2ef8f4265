import { packageWideKind, scopeOfWideFile } from '../../languages/file-kinds.ts';
import { filesBelow } from '../graph/projects.ts';
import { type FileRule, startsInFiles } from './effect.ts';

/** A lockfile, a part of the build or a runner's configuration affects all of its package. */
export const projectFile: FileRule = ({ graph }, { path, oldPath = path }) => {
  const kind = packageWideKind(path) ?? packageWideKind(oldPath);
  if (kind === undefined) return undefined;
  const folder = scopeOfWideFile(path);
  if (folder === '') return { everything: [`${path} is ${kind}`] };
  return { starts: startsInFiles(graph, filesBelow(graph, folder), `is in the package of ${path}, ${kind}`) };
};
