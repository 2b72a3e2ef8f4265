import type { Graph } from '../../model/graph.ts';
import { findFile, normalizePath } from '../../search/find-file.ts';
import type { FileEdit, Patch } from '../../diff/patch.ts';

const GIT_PREFIX = /^[abciow12]\//;
const BACKUP = /(?:\.orig|\.old|\.bak|\.new|~)$/;

/** A plain diff does not say how many leading folders to drop, so the index decides. */
function indexedPath(graph: Graph, given: string, root?: string): string | undefined {
  let path = normalizePath(given, root);
  for (;;) {
    const found = findFile(graph, path) ?? findFile(graph, path.replace(BACKUP, ''));
    if (found !== undefined || !path.includes('/')) return found;
    path = path.slice(path.indexOf('/') + 1);
  }
}

function plainPaths(graph: Graph, { oldPath, newPath }: Patch, root?: string): [string?, string?] {
  const given = [newPath, oldPath].filter((path) => path !== undefined).map((path) => normalizePath(path, root));
  const tails = given.map((path) => path.slice(path.indexOf('/') + 1));
  const prefixed =
    given.length === 2 ? tails[0] === tails[1] && given[0] !== given[1] : GIT_PREFIX.test(given[0] ?? '');
  const bare = (prefixed ? tails : given)[0];
  // A file that is on one side only may well be missing from the index, and must not be taken for a namesake.
  const known =
    given.length === 2
      ? [...(prefixed ? tails : []), ...given].map((path) => indexedPath(graph, path)).find(Boolean)
      : [...given, ...tails]
          .map((path, at) => (at === 0 || prefixed ? findFile(graph, path) : undefined))
          .find(Boolean);
  const path = known ?? bare;
  return [oldPath && path, newPath && path];
}

function pathsOf(graph: Graph, patch: Patch, root?: string): [string?, string?] {
  if (!patch.exactPaths) return plainPaths(graph, patch, root);
  const [oldPath, newPath] = [patch.oldPath, patch.newPath].map(
    (path) => path && (findFile(graph, path, root) ?? path),
  );
  return [patch.copy ? undefined : oldPath, newPath];
}

/** Joins the patches of each file, following it through renames. */
export function groupPatches(graph: Graph, patches: readonly Patch[], root?: string): FileEdit[] {
  const edits: FileEdit[] = [];
  const byLastName = new Map<string | undefined, FileEdit>();
  for (const patch of patches) {
    const [oldPath, newPath] = pathsOf(graph, patch, root);
    let edit = byLastName.get(oldPath ?? newPath);
    // A name that is freed and then given to a new file continues the old one; any other clash is two files.
    if (!edit || (oldPath === undefined) !== (edit.newPath === undefined)) {
      edit = { oldPath, patches: [], opaque: false };
      edits.push(edit);
    }
    byLastName.delete(oldPath);
    byLastName.set(newPath ?? oldPath, edit);
    edit.newPath = newPath;
    edit.patches.push(patch);
    edit.opaque ||= patch.opaque || patch.copy;
  }
  return edits.filter(({ oldPath, newPath }) => oldPath !== undefined || newPath !== undefined);
}
