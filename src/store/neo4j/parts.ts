import { crc32 } from 'node:zlib';
import { GRACE_MS, type Switch } from '../backend.ts';
import { damaged } from '../format/version.ts';
import { deleteAll } from './batches.ts';
import type { Connection, RunCypher } from './connection.ts';
import { allOf } from './schema.ts';

const BATCH_CHARACTERS = 4_000_000;
const BATCH_PARTS = 1000;

interface PartRow {
  key: string;
  value: string;
  checksum: number;
}

/** A part's value is a file's text, or bytes in base 64: the driver copies a byte array one byte at a time. */
export async function readValues(
  connection: Connection,
  repo: string,
  keys: readonly string[],
): Promise<Map<string, string>> {
  const rows = await connection.read<PartRow>(
    `UNWIND $keys AS key MATCH (n:AftershockPart {repo: $repo, key: key})
     RETURN key, n.value AS value, n.checksum AS checksum`,
    { repo, keys },
  );
  const bad = rows.find(({ value, checksum }) => typeof value !== 'string' || crc32(value) !== checksum);
  if (bad) throw damaged(repo, `part ${bad.key} fails its checksum`);
  return new Map(rows.map(({ key, value }) => [key, value]));
}

/** Only the key of a text has a colon. */
export async function searchTexts(connection: Connection, repo: string, text: string): Promise<string[]> {
  const query = `${allOf('AftershockPart')} AND n.key CONTAINS ':' WITH n WHERE n.value CONTAINS $text RETURN n.key AS key`;
  return (await connection.read<{ key: string }>(query, { repo, text })).map(({ key }) => key);
}

/**
 * Writes new parts ahead of the switch, in batches. Until then each has an expiry, as a retired part has, so those of
 * a killed indexer are swept away by a later one.
 */
export class Staging {
  readonly #connection: Connection;
  readonly #repo: string;
  readonly #keys = new Set<string>();
  #rows: PartRow[] = [];
  #characters = 0;

  constructor(connection: Connection, repo: string) {
    this.#connection = connection;
    this.#repo = repo;
  }

  async put(key: string, value: string): Promise<void> {
    this.#keys.add(key);
    this.#rows.push({ key, value, checksum: crc32(value) });
    this.#characters += value.length;
    if (this.#characters >= BATCH_CHARACTERS || this.#rows.length >= BATCH_PARTS) await this.flush();
  }

  async flush(): Promise<void> {
    if (this.#rows.length === 0) return;
    await this.#connection.write(
      `UNWIND $rows AS row MERGE (n:AftershockPart {repo: $repo, key: row.key}) ON CREATE SET n.expiresAt = $expiresAt
       SET n.value = row.value, n.checksum = row.checksum`,
      { repo: this.#repo, rows: this.#rows, expiresAt: Date.now() + GRACE_MS },
    );
    this.#rows = [];
    this.#characters = 0;
  }

  /** Runs in the transaction that switches the version. */
  async adopt(query: RunCypher, retired: Switch['retired']): Promise<void> {
    const parameters = { repo: this.#repo, expiresAt: Date.now() + GRACE_MS };
    const live = `${allOf('AftershockPart')} AND n.expiresAt IS NULL RETURN n.key AS key`;
    const old = retired === 'all' ? (await query<{ key: string }>(live, parameters)).map(({ key }) => key) : retired;
    const each = 'UNWIND $keys AS key MATCH (n:AftershockPart {repo: $repo, key: key})';
    await query(`${each} SET n.expiresAt = $expiresAt`, {
      ...parameters,
      keys: old.filter((key) => !this.#keys.has(key)),
    });
    await query(`${each} REMOVE n.expiresAt`, { ...parameters, keys: [...this.#keys] });
  }
}

/** Needs the repository's lock, and must come before anything is staged. */
export const sweepParts = (connection: Connection, repo: string): Promise<void> =>
  deleteAll(connection, 'MATCH (n:AftershockPart {repo: $repo}) WHERE n.expiresAt < $now', { repo, now: Date.now() });
