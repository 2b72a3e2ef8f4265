import { join } from 'node:path';
import { AftershockError } from '../../model/errors.ts';
import type { Thread, Threads } from '../../model/thread.ts';
import { DatabaseFile } from './database-file.ts';
import { isDamage } from './errors.ts';

const SCHEMA = `
  CREATE TABLE threads (id TEXT PRIMARY KEY, repo TEXT NOT NULL, expires_at INTEGER NOT NULL, json TEXT NOT NULL);
  CREATE INDEX threads_by_expiry ON threads (expires_at)`;

export function sqliteThreads(home: string): Threads & { dropRepository(name: string): Promise<void>; close(): void } {
  const file = new DatabaseFile(join(home, 'threads.sqlite'), 'threads', SCHEMA);

  async function explained<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (cause) {
      if (!isDamage(cause)) throw cause;
      const message = `${file.path} is damaged. Delete it; only the open conversations are lost.`;
      throw new AftershockError('store_damaged', message, { cause });
    }
  }
  const remove = (column: 'id' | 'repo', value: string) =>
    explained(async () => {
      if (!file.read(() => true)) return;
      await file.write((database) => database.prepare(`DELETE FROM threads WHERE ${column} = ?`).run(value));
    });

  return {
    get: (id) =>
      explained(() => {
        const row = file.read((database) =>
          database.prepare('SELECT json FROM threads WHERE id = ? AND expires_at > ?').get(id, Date.now()),
        );
        return row && (JSON.parse(String(row['json'])) as Thread);
      }),
    put: (thread) =>
      explained(() =>
        file.write((database) => {
          database.prepare('DELETE FROM threads WHERE expires_at <= ?').run(Date.now());
          const insert = database.prepare('INSERT OR REPLACE INTO threads VALUES (?, ?, ?, ?)');
          insert.run(thread.id, thread.repo, thread.expiresAt, JSON.stringify(thread));
          file.hold();
        }),
      ),
    delete: (id) => remove('id', id),
    dropRepository: (name) => remove('repo', name),
    close: () => file.release(),
  };
}
