import type { DatabaseSync } from 'node:sqlite';
import type { Recordings } from '../../model/recording.ts';
import { damagedRecording, recordingsIn, type StoredRecording } from '../format/recording.ts';
import type { DatabaseFile } from './database-file.ts';
import { isDamage } from './errors.ts';

export const RECORDING_SCHEMA =
  'CREATE TABLE recording (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, stamp TEXT NOT NULL, bytes BLOB NOT NULL)';

const select = (database: DatabaseSync) =>
  database.prepare('SELECT format, stamp, bytes FROM recording').get() as StoredRecording | undefined;

export function sqliteRecordings(fileOf: (repo: string) => DatabaseFile): Recordings {
  function read<Result>(repo: string, work: (database: DatabaseSync) => Result): Result | undefined {
    try {
      return fileOf(repo).read(work);
    } catch (cause) {
      throw isDamage(cause) ? damagedRecording(repo, cause) : cause;
    }
  }
  return recordingsIn({
    stamp: async (repo) =>
      read(repo, (database) => database.prepare('SELECT stamp FROM recording').get()?.['stamp']?.toString()),
    read: async (repo) => read(repo, select),
    async swap(repo, change) {
      const file = fileOf(repo);
      const write = () =>
        file.write((database) => {
          const { format, stamp, bytes } = change(select(database));
          database.prepare('INSERT OR REPLACE INTO recording VALUES (1, ?, ?, ?)').run(format, stamp, bytes);
        });
      await write().catch((error: unknown) => {
        if (!isDamage(error)) throw error;
        file.remove();
        return write();
      });
    },
  });
}
