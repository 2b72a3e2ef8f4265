import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Backend } from '../backend.ts';
import { highHash, lowHash } from '../format/name-hash.ts';
import { DatabaseFile } from './database-file.ts';
import { explain, isDamage } from './errors.ts';
import { knownRoots } from './known-roots.ts';
import { decode, PARTS_SCHEMA, searchTexts, selectParts, writeVersion } from './parts.ts';
import { RECORDING_SCHEMA, sqliteRecordings } from './recordings.ts';
import { sqliteThreads } from './threads.ts';
import { sqliteVectors, VECTORS_SCHEMA } from './vectors.ts';

/** Safe on any file system, and distinct for names that differ only in case or punctuation. */
const fileName = (name: string): string =>
  `${name.replaceAll(/[^\w-]/g, '_').slice(0, 60)}.${lowHash(name).toString(36)}-${highHash(name).toString(36)}.sqlite`;

function isSound(file: DatabaseFile): boolean {
  try {
    return (file.read((database) => database.prepare('PRAGMA quick_check(1)').get()?.['quick_check']) ?? 'ok') === 'ok';
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  }
}

/** One file for each repository, so that their locks and their faults stay apart. */
export function sqliteBackend(home: string): Backend {
  const folder = join(home, 'indexes');
  const threads = sqliteThreads(home);
  const fileOf = (name: string) => new DatabaseFile(join(folder, fileName(name)), name, PARTS_SCHEMA);
  const vectorsOf = (name: string) => new DatabaseFile(join(home, 'vectors', fileName(name)), name, VECTORS_SCHEMA);
  const recordingOf = (name: string) =>
    new DatabaseFile(join(home, 'recordings', fileName(name)), name, RECORDING_SCHEMA);
  const rootOf = knownRoots();
  const read = (name: string, keys: readonly string[]) =>
    fileOf(name).read((database) => selectParts(database, name, keys)) ?? new Map<string, Uint8Array>();

  function allFiles(): DatabaseFile[] {
    try {
      const entries = existsSync(folder) ? readdirSync(folder).filter((entry) => entry.endsWith('.sqlite')) : [];
      return entries.map(
        (entry) => new DatabaseFile(join(folder, entry), entry.slice(0, entry.indexOf('.')), PARTS_SCHEMA),
      );
    } catch (error) {
      throw explain(error, 'every repository', folder);
    }
  }

  return {
    kind: 'sqlite',
    threads,
    recordings: sqliteRecordings(recordingOf),
    vectors: sqliteVectors(vectorsOf),
    manifests: async () => allFiles().map((file) => () => rootOf(file)?.manifest),
    manifest: async (name) => rootOf(fileOf(name))?.manifest,
    root: async (name) => rootOf(fileOf(name)),
    parts: (name) => ({ read: async (keys) => read(name, keys) }),
    texts: async (name, keys) => new Map([...read(name, keys)].map(([key, bytes]) => [key, decode(bytes)])),
    search: async (name, text) => fileOf(name).read((database) => searchTexts(database, text)) ?? [],
    async write(name, replace, work) {
      const file = fileOf(name);
      if (replace) for (const each of [file, vectorsOf(name)]) if (!isSound(each)) each.remove();
      await file.write((database) => writeVersion(database, name, replace, work));
    },
    async drop(name) {
      const file = fileOf(name);
      // Taking the lock lets a running update finish first.
      if (existsSync(file.path) && isSound(file)) await file.write(() => undefined);
      file.remove();
      vectorsOf(name).remove();
      recordingOf(name).remove();
      await threads.dropRepository(name);
    },
    ping: async () => void allFiles(),
    close: async () => threads.close(),
  };
}
