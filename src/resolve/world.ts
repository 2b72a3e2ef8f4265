import { folderOf } from '../languages/folders.ts';
import type { Files } from '../languages/language.ts';
import { parsingOf } from '../languages/paths.ts';
import { derived } from '../model/derived.ts';
import { type Surface, surfaceOf } from '../model/facts.ts';
import type { Project } from './project.ts';
import { existenceKey, fileKey, fileNameKey, folderKey, listingKey, type ReadKey } from './reads.ts';
import { append, Unit } from './units.ts';

/** What the resolutions of all files share. It holds only indexes and module look-ups, never an inference. */
export interface World {
  unit(path: string): Unit | undefined;
  providers(key: string): readonly string[];
  /** Runs a look-up of a language once for each key, and adds what it read to `reads` every time. */
  lookUp<T>(key: string, reads: Set<ReadKey>, find: (files: Files) => T): T;
}

interface Recorded {
  result: unknown;
  reads: ReadKey[];
}

const indexPaths = derived((paths: readonly string[]) => {
  const [byFolder, byName, folders] = [new Map<string, string[]>(), new Map<string, string[]>(), new Set([''])];
  for (const path of paths) {
    let folder = folderOf(path);
    append(byFolder, folder, path);
    append(byName, path.slice(path.lastIndexOf('/') + 1), path);
    for (; !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  }
  return { all: new Set(paths), byFolder, byName, folders };
});

function indexProviders(project: Project): Map<string, string[]> {
  const providers = new Map<string, string[]>();
  for (const path of project.paths)
    for (const key of project.summary(path)?.provides ?? []) append(providers, key, path);
  return providers;
}

export function createWorld(project: Project): World {
  const { all, byFolder, byName, folders } = indexPaths(project.paths);
  const units = new Map<string, Unit | undefined>();
  const remembered = new Map<string, Recorded>();
  let providers: Map<string, readonly string[]> | undefined;

  function surfaceAt(path: string): Surface | undefined {
    if (project.surface) return project.surface(path);
    const facts = project.facts(path);
    return facts && surfaceOf(facts);
  }

  function recordingFiles(reads: Set<ReadKey>): Files {
    const noting = <T>(key: ReadKey, result: T): T => {
      reads.add(key);
      return result;
    };
    return {
      has: (path) => noting(existenceKey(path), all.has(path)),
      // Where a folder is there, one file in it is the proof, and only the loss of that file can change the answer.
      hasFolder(folder) {
        const witness = byFolder.get(folder)?.[0];
        return noting(witness === undefined ? folderKey(folder) : existenceKey(witness), folders.has(folder));
      },
      list: (folder) => noting(listingKey(folder), byFolder.get(folder) ?? []),
      below: (folder) =>
        noting(
          folderKey(folder),
          folders.has(folder) ? project.paths.filter((path) => !folder || path.startsWith(`${folder}/`)) : [],
        ),
      named: (name) => noting(fileNameKey(name), byName.get(name) ?? []),
      text: (path) => noting(fileKey(path), all.has(path) ? project.text(path) : undefined),
      remember: (key, find) => world.lookUp(`language ${key}`, reads, find),
    };
  }

  const world: World = {
    unit(path) {
      if (!units.has(path)) {
        const language = all.has(path) ? parsingOf(path)?.language : undefined;
        const facts = language && surfaceAt(path);
        units.set(path, language && facts?.definitions.length ? new Unit(path, language, facts) : undefined);
      }
      return units.get(path);
    },
    providers(key) {
      providers ??= project.providers ? new Map() : indexProviders(project);
      if (project.providers && !providers.has(key)) providers.set(key, project.providers(key));
      return providers.get(key) ?? [];
    },
    lookUp<T>(key: string, reads: Set<ReadKey>, find: (files: Files) => T) {
      let known = remembered.get(key);
      if (!known) {
        const own = new Set<ReadKey>();
        remembered.set(key, (known = { result: find(recordingFiles(own)), reads: [...own] }));
      }
      for (const read of known.reads) reads.add(read);
      // The key decides the type of the result, which the map cannot express.
      return known.result as T;
    },
  };
  return world;
}
