import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkFormat, FORMAT_VERSION } from '../format/version.ts';
import { explain, isBusy, isIoFailure } from './errors.ts';

/** A reader waits only while another process opens, recovers or checkpoints the file. */
const READ_WAIT_MS = 10_000;
const LOCK_POLL_MS = 25;
const HOLD_MS = 10_000;

/**
 * One SQLite file. Each operation has its own connection, which costs under a millisecond. So no handle goes stale
 * when another process drops or rebuilds the file, and a service with many repositories keeps none open.
 */
export class DatabaseFile {
  readonly path: string;
  readonly name: string;
  readonly #schema: string;
  #held?: { database: DatabaseSync; timer: NodeJS.Timeout };

  constructor(path: string, name: string, schema: string) {
    this.path = path;
    this.name = name;
    this.#schema = schema;
  }

  /** Gives undefined if nothing has been written yet. */
  read<Result>(work: (database: DatabaseSync) => Result): Result | undefined {
    if (!existsSync(this.path)) return undefined;
    try {
      try {
        return this.#read('NORMAL', work);
      } catch (error) {
        if (!isIoFailure(error)) throw error;
        // A full disk has no room for the shared-memory file, which an exclusive connection does without.
        return this.#read('EXCLUSIVE', work);
      }
    } catch (error) {
      throw explain(error, this.name, this.path);
    }
  }

  /** Runs `work` in one transaction, once no other writer is left. The wait does not block the event loop. */
  async write<Result>(work: (database: DatabaseSync) => Result | Promise<Result>): Promise<Result> {
    let database: DatabaseSync | undefined;
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      while (!(database = this.#lock())) await sleep(LOCK_POLL_MS);
      if (this.#format(database) === 0) database.exec(`${this.#schema}; PRAGMA user_version = ${FORMAT_VERSION}`);
      const result = await work(database);
      database.exec('COMMIT');
      return result;
    } catch (error) {
      throw explain(error, this.name, this.path);
    } finally {
      database?.close();
    }
  }

  /** The last connection to close syncs the file. Holding one open for a while spares a run of small writes that cost. */
  hold(): void {
    if (this.#held || !existsSync(this.path)) return;
    const database = new DatabaseSync(this.path, { timeout: READ_WAIT_MS });
    this.#held = { database, timer: setTimeout(() => this.release(), HOLD_MS).unref() };
    this.#format(database);
  }

  release(): void {
    clearTimeout(this.#held?.timer);
    this.#held?.database.close();
    this.#held = undefined;
  }

  remove(): void {
    for (const suffix of ['-wal', '-shm', '']) rmSync(this.path + suffix, { force: true });
  }

  #read<Result>(locking: string, work: (database: DatabaseSync) => Result): Result | undefined {
    const database = new DatabaseSync(this.path, { timeout: READ_WAIT_MS });
    try {
      database.exec(`PRAGMA locking_mode = ${locking}; BEGIN`);
      return this.#format(database) === 0 ? undefined : work(database);
    } finally {
      database.close();
    }
  }

  #lock(): DatabaseSync | undefined {
    const database = new DatabaseSync(this.path);
    try {
      database.exec(`
        PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
        BEGIN IMMEDIATE; PRAGMA busy_timeout = ${READ_WAIT_MS}`);
      return database;
    } catch (error) {
      database.close();
      if (isBusy(error)) return undefined;
      throw error;
    }
  }

  #format(database: DatabaseSync): number {
    const format = Number(database.prepare('PRAGMA user_version').get()?.['user_version']);
    checkFormat(format, this.path);
    return format;
  }
}
