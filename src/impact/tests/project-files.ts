import { isLockfile, packageWideKind, scopeOfWideFile } from '../../languages/file-kinds.ts';
import type { Graph } from '../../model/graph.ts';
import { editOf } from '../dependencies/project-files.ts';
import { type Affected, followPackages } from '../dependencies/reach-of-packages.ts';
import { followSettings } from '../dependencies/reach-of-settings.ts';
import { filesBelow } from '../graph/projects.ts';
import { dataFile } from './data-files.ts';
import { type Effect, type FileRule, giveUp, startsInFiles } from './effect.ts';
import { loadOf } from './walk/vertices.ts';

function effectOf(graph: Graph, { files, folders }: Affected): Effect {
  const everything = folders.get('');
  if (everything !== undefined) return { everything: [everything] };
  const whole = [...folders].flatMap(([folder, cause]) =>
    startsInFiles(graph, filesBelow(graph, folder), `is in a project where ${cause}`).map((start) => ({
      ...start,
      fallback: true,
    })),
  );
  const single = [...files].flatMap(([path, note]) =>
    graph.file(path) ? startsInFiles(graph, [graph.fileIndex(path)], note) : [],
  );
  return { starts: [...single, ...whole], inert: files.size + folders.size === 0 };
}

/**
 * A lockfile, a manifest or a part of the build affects what its changed packages and settings do. Where that cannot be
 * read, as in a runner's configuration, it affects all of its package.
 */
export const projectFile: FileRule = async (snapshot, file, files) => {
  const { graph } = snapshot;
  const { path, oldPath = path } = file;
  const kind = packageWideKind(path) ?? packageWideKind(oldPath);
  if (kind === undefined) return undefined;
  const [edit, scope] = [await editOf(file), scopeOfWideFile(path)];
  const affected: Affected = { files: new Map(), folders: new Map() };
  let known: Effect = {};
  if (!edit) affected.folders.set(scope, `${path} is ${kind}`);
  else if ('fault' in edit) {
    const cause = `${path} does not parse (${edit.fault})`;
    if (scope === '') return giveUp('unparsed_file', path, cause);
    affected.folders.set(scope, cause);
    known = { blindSpots: [{ code: 'unparsed_file', message: `${cause}, so every test in ${scope} is selected.` }] };
  } else {
    known = { bumps: await followPackages(snapshot, edit, files, affected) };
    await followSettings(snapshot, edit, affected);
  }
  const effect = effectOf(graph, affected);
  // Code may also read it as data, as for the project's version. That none does calls for no precaution.
  const asData = effect.everything || isLockfile(path) ? undefined : await dataFile(snapshot, file, files);
  const itself = loadOf(graph, graph.fileIndex(path));
  const readers = asData?.starts?.filter(({ vertex, fallback }) => !fallback && vertex !== itself) ?? [];
  return {
    ...known,
    ...effect,
    starts: [...(effect.starts ?? []), ...readers],
    inert: effect.inert && readers.length === 0,
  };
};
