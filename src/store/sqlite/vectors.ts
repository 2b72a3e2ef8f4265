import type { DatabaseSync } from 'node:sqlite';
import type { Neighbor } from '../../model/repository.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { VECTOR_GRACE_MS, type EmbeddedFile, type Vectors } from '../vectors.ts';
import type { DatabaseFile } from './database-file.ts';

export const VECTORS_SCHEMA = `
  CREATE TABLE files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE vectors (
    path TEXT NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, model TEXT NOT NULL, expires_at INTEGER,
    vector BLOB NOT NULL, PRIMARY KEY (path, name, key));
  CREATE INDEX vectors_by_key ON vectors (key);
  CREATE INDEX vectors_by_expiry ON vectors (expires_at) WHERE expires_at IS NOT NULL`;

const signed = (blob: unknown): Int8Array =>
  blob instanceof Uint8Array ? new Int8Array(blob.buffer, blob.byteOffset, blob.length) : new Int8Array();

function cosine(a: Int8Array, b: Int8Array): number {
  let product = 0;
  let squaresOfA = 0;
  let squaresOfB = 0;
  for (let index = 0; index < a.length; index++) {
    const x = a[index] ?? 0;
    const y = b[index] ?? 0;
    product += x * y;
    squaresOfA += x * x;
    squaresOfB += y * y;
  }
  return product / (Math.sqrt(squaresOfA * squaresOfB) || 1);
}

function scan(database: DatabaseSync, model: string, query: Int8Array, count: number): Neighbor[] {
  const select = database.prepare('SELECT path, name, vector FROM vectors WHERE model = ? AND +expires_at IS NULL');
  const all: Neighbor[] = [];
  for (const { path, name, vector } of select.iterate(model)) {
    all.push({ symbol: symbolId(String(path), String(name)), similarity: cosine(query, signed(vector)) });
  }
  return all.sort((a, b) => b.similarity - a.similarity || (a.symbol < b.symbol ? -1 : 1)).slice(0, count);
}

function replace(database: DatabaseSync, model: string, files: readonly EmbeddedFile[]): void {
  const retire = database.prepare('UPDATE vectors SET expires_at = ? WHERE path = ? AND expires_at IS NULL');
  const insert = database.prepare('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?, ?, NULL, ?)');
  const mark = database.prepare('INSERT OR REPLACE INTO files VALUES (?, ?)');
  const unmark = database.prepare('DELETE FROM files WHERE path = ?');
  for (const { path, stamp, symbols } of files) {
    retire.run(Date.now() + VECTOR_GRACE_MS, path);
    for (const { name, key, vector } of symbols) insert.run(path, name, key, model, vector);
    if (stamp === undefined) unmark.run(path);
    else mark.run(path, stamp);
  }
  database.prepare('DELETE FROM vectors WHERE expires_at < ?').run(Date.now());
}

export function sqliteVectors(fileOf: (repo: string) => DatabaseFile): Vectors {
  return {
    async stamps(repo) {
      const rows = fileOf(repo).read((database) => database.prepare('SELECT path, stamp FROM files').all());
      return new Map(rows?.map(({ path, stamp }) => [String(path), String(stamp)]));
    },
    async find(repo, keys) {
      const rows = fileOf(repo).read((database) => {
        const select = database.prepare('SELECT key, vector FROM vectors WHERE key = ? LIMIT 1');
        return keys.map((key) => select.get(key)).filter((row) => row !== undefined);
      });
      return new Map(rows?.map(({ key, vector }) => [String(key), signed(vector)]));
    },
    put: (repo, model, files) => fileOf(repo).write((database) => replace(database, model, files)),
    nearest: async (repo, model, vector, count) =>
      fileOf(repo).read((database) => scan(database, model, vector, count)) ?? [],
  };
}
