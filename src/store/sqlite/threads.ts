import { join } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { AftershockError } from '../../model/errors.ts';
import type { ThreadTable } from '../sealed-threads.ts';
import { DatabaseFile } from './database-file.ts';
import { isDamage } from './errors.ts';

const SCHEMA = `
  CREATE TABLE threads (key TEXT PRIMARY KEY, repo TEXT NOT NULL, expires_at INTEGER NOT NULL, bytes BLOB NOT NULL);
  CREATE INDEX threads_by_expiry ON threads (expires_at)`;
const TRIM = `
  DELETE FROM threads WHERE expires_at <= ? OR rowid IN (
    SELECT id FROM (SELECT rowid AS id, sum(length(bytes)) OVER (ORDER BY expires_at DESC, rowid DESC) AS total FROM threads)
    WHERE total > ?)`;
const PLAIN_BATCH = 200;

async function explained<Result>(file: DatabaseFile, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (cause) {
    if (!isDamage(cause)) throw cause;
    const message = `${file.path} is damaged. Delete it; only the open conversations are lost.`;
    throw new AftershockError('store_damaged', message, { cause });
  }
}

export function sqliteThreads(
  home: string,
): ThreadTable & { dropRepository(name: string): Promise<void>; close(): void } {
  const file = new DatabaseFile(join(home, 'sealed-threads.sqlite'), 'threads', SCHEMA);
  const plain = new DatabaseFile(join(home, 'threads.sqlite'), 'threads', '');
  const change = (where: DatabaseFile, work: (database: DatabaseSync) => unknown) =>
    explained(where, async () => {
      if (where.read(() => true)) await where.write(work);
    });

  return {
    get: (key) =>
      explained(file, () => {
        const row = file.read((database) => database.prepare('SELECT bytes FROM threads WHERE key = ?').get(key));
        return row?.['bytes'] instanceof Uint8Array ? row['bytes'] : undefined;
      }),
    put: (rows) =>
      explained(file, () =>
        file.write((database) => {
          const insert = database.prepare(`
            INSERT INTO threads VALUES (:key, :repo, :expiresAt, :bytes)
            ON CONFLICT DO UPDATE SET expires_at = :expiresAt, bytes = :bytes`);
          for (const row of rows) insert.run({ ...row });
          file.hold();
        }),
      ),
    delete: (key) => change(file, (database) => database.prepare('DELETE FROM threads WHERE key = ?').run(key)),
    trim: (maxBytes) => change(file, (database) => database.prepare(TRIM).run(Date.now(), maxBytes)),
    async drainPlain(adopt) {
      // The lock keeps a second process from adopting a thread again after the first has added to it.
      await change(plain, async (database) => {
        const take = database.prepare(
          `DELETE FROM threads WHERE id IN (SELECT id FROM threads LIMIT ${PLAIN_BATCH}) RETURNING json`,
        );
        for (let rows = take.all(); rows.length > 0; rows = take.all())
          await adopt(rows.map(({ json }) => String(json)));
      });
      plain.remove();
    },
    async dropRepository(name) {
      for (const each of [file, plain]) {
        await change(each, (database) => database.prepare('DELETE FROM threads WHERE repo = ?').run(name));
      }
    },
    close: () => file.release(),
  };
}
