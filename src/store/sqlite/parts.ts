import type { DatabaseSync } from 'node:sqlite';
import { crc32 } from 'node:zlib';
import { GRACE_MS, type Root, type Switch, type Writer } from '../backend.ts';
import { damaged } from '../format/version.ts';

// `retired` is a table of its own because changing a column would rewrite the part's bytes.
export const PARTS_SCHEMA = `
  CREATE TABLE root (id INTEGER PRIMARY KEY CHECK (id = 1), checksum INTEGER NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE parts (key TEXT PRIMARY KEY, is_text INTEGER NOT NULL, checksum INTEGER NOT NULL, bytes BLOB NOT NULL);
  CREATE TABLE retired (key TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID`;

export const decode = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();

/** SQLite notices damage to its own structure, but not to the bytes of a value. */
function checked(row: Record<string, unknown>, name: string, what: string): Uint8Array {
  const { bytes, checksum } = row;
  if (bytes instanceof Uint8Array && crc32(bytes) === checksum) return bytes;
  throw damaged(name, `${what} fails its checksum`);
}

export function readRoot(database: DatabaseSync, name: string): Root | undefined {
  const row = database.prepare('SELECT checksum, bytes FROM root').get();
  return row && (JSON.parse(decode(checked(row, name, 'its manifest'))) as Root);
}

export function selectParts(database: DatabaseSync, name: string, keys: readonly string[]): Map<string, Uint8Array> {
  const select = database.prepare('SELECT checksum, bytes FROM parts WHERE key = ?');
  const parts = new Map<string, Uint8Array>();
  for (const key of keys) {
    const row = select.get(key);
    if (row) parts.set(key, checked(row, name, `part ${key}`));
  }
  return parts;
}

export function searchTexts(database: DatabaseSync, text: string): string[] {
  const select = database.prepare(
    "SELECT key FROM parts WHERE is_text AND (?1 = '' OR instr(bytes, CAST(?1 AS BLOB)))",
  );
  return select.all(text).map(({ key }) => String(key));
}

/** Runs inside the caller's transaction. */
export async function writeVersion(
  database: DatabaseSync,
  name: string,
  replace: boolean,
  work: (writer: Writer) => Promise<Switch>,
): Promise<void> {
  const expiresAt = Date.now() + GRACE_MS;
  if (replace) database.prepare('INSERT OR IGNORE INTO retired SELECT key, ? FROM parts').run(expiresAt);
  const insert = database.prepare('INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)');
  const revive = database.prepare('DELETE FROM retired WHERE key = ?');
  const put = (key: string, isText: number, bytes: Uint8Array) => {
    // An empty array would be bound as NULL.
    insert.run(key, isText, crc32(bytes), bytes.length > 0 ? bytes : Buffer.alloc(1).subarray(1));
    revive.run(key);
  };

  const { root, retired } = await work({
    root: replace ? undefined : readRoot(database, name),
    read: async (keys) => selectParts(database, name, keys),
    putBytes: async (key, bytes) => put(key, 0, bytes),
    putText: async (key, utf8) => put(key, 1, utf8),
  });

  const retire = database.prepare('INSERT OR REPLACE INTO retired VALUES (?, ?)');
  if (retired !== 'all') for (const key of retired) retire.run(key, expiresAt);
  const now = Date.now();
  database.prepare('DELETE FROM parts WHERE key IN (SELECT key FROM retired WHERE expires_at < ?)').run(now);
  database.prepare('DELETE FROM retired WHERE expires_at < ?').run(now);
  const bytes = Buffer.from(JSON.stringify(root));
  database.prepare('INSERT OR REPLACE INTO root VALUES (1, ?, ?)').run(crc32(bytes), bytes);
}
