import { hash } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import type { RunOptions } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';

const SQLITE = { busy: 5, io: 10, corrupt: 11, full: 13, notADatabase: 26 };
const LOCK_POLL_MS = 25;
/** Shorter waits are those of two queries checking freshness at once, and not worth a message. */
const QUIET_WAIT_MS = 1000;

const sqliteCode = (error: unknown): number =>
  error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0;

/** SQLite does not notice damage to the bytes of a value, which shows when its JSON is read. */
export const isCacheDamaged = (error: unknown): boolean =>
  [SQLITE.corrupt, SQLITE.notADatabase].includes(sqliteCode(error)) || error instanceof SyntaxError;
/** SQLite reports a quota, or a limit on the size of files, as a failure to write. */
export const isCacheFull = (error: unknown): boolean => [SQLITE.full, SQLITE.io].includes(sqliteCode(error));

/** There is one cache for each repository of each store. */
export function cacheFile({ home, neo4j }: Settings, name: string): string {
  const key = hash('sha256', JSON.stringify([neo4j?.uri, neo4j?.database, name])).slice(0, 16);
  return join(home, 'cache', `${name.replaceAll(/[^\w-]/g, '_').slice(0, 40)}-${key}.db`);
}

export function removeCache(file: string): void {
  for (const suffix of ['-journal', '']) rmSync(file + suffix, { force: true });
}

/**
 * Opens the cache inside a write transaction, which is also the lock that lets one indexer at a time work on a
 * repository. Unlike a lock file, it goes with a process that is killed.
 */
export async function lockCache(file: string, { signal, onProgress }: RunOptions): Promise<DatabaseSync> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  for (let waited = 0; ; waited += LOCK_POLL_MS) {
    const database = new DatabaseSync(file);
    try {
      database.exec('PRAGMA page_size = 16384; BEGIN IMMEDIATE');
      // Those who wait for the lock each read the file for a moment, which a commit has to sit out.
      database.exec('PRAGMA busy_timeout = 10000');
      return database;
    } catch (error) {
      database.close();
      if (sqliteCode(error) !== SQLITE.busy) throw error;
    }
    if (waited === QUIET_WAIT_MS) onProgress?.({ phase: 'waiting for another indexer', done: 0, total: 0 });
    await setTimeout(LOCK_POLL_MS, undefined, { signal });
  }
}
