import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import type { Warning } from '../../model/errors.ts';
import { FACTS_VERSION, type Facts, type FactsSummary } from '../../model/facts.ts';
import type { FileRecord } from '../../model/graph.ts';
import { TERMS_VERSION } from '../../model/terms.ts';

/** Raise it whenever the tables change, or the same files would get other records. */
const CACHE_VERSION = 3;
const FORMAT = `${CACHE_VERSION}.${FACTS_VERSION}.${TERMS_VERSION}`;

const TABLES = {
  state: 'format TEXT, json TEXT',
  files: 'path TEXT PRIMARY KEY, json TEXT',
  inputs: 'path TEXT PRIMARY KEY, facts TEXT, config TEXT',
  outputs: 'path TEXT PRIMARY KEY, hash TEXT, uses INTEGER, defined BLOB, missed BLOB, reads BLOB',
};

/** What the last run left behind. */
export interface CacheState {
  /** The stored version that the cache describes. Beside any other it is worthless. */
  version: string;
  scanDigest?: string;
  history: { stamp: string; mark?: string; commits: number; warnings: Warning[] };
  unparsed: string[];
}

export interface CachedFile {
  stamp: string;
  /** Absent for a binary file, which is remembered only so that it is not opened again. */
  record?: FileRecord;
  summary?: FactsSummary;
}

/** Enough of a file's graph to count it, and to tell when it is out of date. */
export interface Output {
  hash: string;
  uses: number;
  /** Hashes: of the last word of each symbol, of the name of each unresolved use, and of each read. */
  defined: Int32Array;
  missed: Int32Array;
  reads: Int32Array;
}

const numbersIn = (blob: unknown): Int32Array =>
  blob instanceof Uint8Array ? new Int32Array(blob.buffer, blob.byteOffset, blob.length / 4) : new Int32Array();

/** What the indexer remembers between runs so that an update does little. Nothing is kept until `commit`. */
export class Cache {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  /** `database` comes from `lockCache`. */
  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  state(): CacheState | undefined {
    if (!this.#get("SELECT 1 FROM sqlite_schema WHERE name = 'state'")) return undefined;
    const row = this.#get('SELECT json FROM state WHERE format = ?', FORMAT);
    return row && JSON.parse(String(row.json));
  }

  reset(): void {
    for (const [table, columns] of Object.entries(TABLES)) {
      this.#database.exec(`DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (${columns})`);
    }
  }

  files(): Map<string, CachedFile> {
    // Every update reads all of these, and one text is far cheaper to fetch and parse than a row each.
    const json = this.#get('SELECT group_concat(json) AS json FROM files')?.json;
    return new Map(typeof json === 'string' ? JSON.parse(`[${json}]`) : []);
  }

  putFile(path: string, file: CachedFile): void {
    this.#prepare('REPLACE INTO files VALUES (?, ?)').run(path, JSON.stringify([path, file]));
  }

  remove(path: string): void {
    for (const table of ['files', 'inputs', 'outputs']) this.#prepare(`DELETE FROM ${table} WHERE path = ?`).run(path);
  }

  /** What the resolver may ask of this file: its facts as JSON, and its text if it is configuration. */
  putInputs(path: string, facts: string | undefined, config: string | undefined): void {
    this.#prepare('REPLACE INTO inputs VALUES (?, ?, ?)').run(path, facts ?? null, config ?? null);
  }

  facts(path: string): { facts: Facts; size: number } | undefined {
    const json = this.#get('SELECT facts FROM inputs WHERE path = ?', path)?.facts;
    return typeof json === 'string' ? { facts: JSON.parse(json), size: json.length } : undefined;
  }

  config(path: string): string | undefined {
    const text = this.#get('SELECT config FROM inputs WHERE path = ?', path)?.config;
    return typeof text === 'string' ? text : undefined;
  }

  outputHash(path: string): unknown {
    return this.#get('SELECT hash FROM outputs WHERE path = ?', path)?.hash;
  }

  putOutput(path: string, { hash, uses, defined, missed, reads }: Output): void {
    this.#prepare('REPLACE INTO outputs VALUES (?, ?, ?, ?, ?, ?)').run(path, hash, uses, defined, missed, reads);
  }

  /** The outputs of all source files, added up. */
  totals(): Omit<Output, 'hash' | 'reads'> & { files: number } {
    const joined = (column: string) => `CAST(group_concat(${column}, '') AS BLOB) AS ${column}`;
    const row = this.#get(
      `SELECT count(*) AS files, total(uses) AS uses, ${joined('defined')}, ${joined('missed')}
       FROM outputs WHERE length(defined) > 0`,
    );
    return {
      files: Number(row?.files),
      uses: Number(row?.uses),
      defined: numbersIn(row?.defined),
      missed: numbersIn(row?.missed),
    };
  }

  /** The files whose graph depends on any of these reads. */
  readersOf(keys: ReadonlySet<number>): string[] {
    const paths: string[] = [];
    for (const row of this.#prepare('SELECT path, reads FROM outputs WHERE length(reads) > 0').iterate()) {
      if (numbersIn(row.reads).some((read) => keys.has(read))) paths.push(String(row.path));
    }
    return paths;
  }

  commit(state: CacheState): void {
    this.#database.exec('DELETE FROM state');
    this.#prepare('INSERT INTO state VALUES (?, ?)').run(FORMAT, JSON.stringify(state));
    this.#database.exec('COMMIT');
  }

  #get(sql: string, ...values: SQLInputValue[]) {
    return this.#prepare(sql).get(...values);
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }
}
