import { randomUUID } from 'node:crypto';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import type { Warning } from '../../model/errors.ts';
import { FACTS_VERSION, type Facts, type FactsSummary, type Surface } from '../../model/facts.ts';
import type { FileRecord } from '../../model/graph.ts';
import type { IndexCounts } from '../../model/repository.ts';
import { at } from '../../model/sure.ts';
import { TERMS_VERSION } from '../../model/terms.ts';
import type { ScanOutline } from '../files/scan.ts';
import { WordTally } from './word-tally.ts';

/** Raise it whenever the tables change, or the same files would get other records. */
const CACHE_VERSION = 5;
const FORMAT = `${CACHE_VERSION}.${FACTS_VERSION}.${TERMS_VERSION}`;

const TABLES = {
  state: '(format TEXT, json TEXT)',
  totals: '(listing TEXT, symbols INTEGER, uses INTEGER, words BLOB)',
  files: '(path TEXT PRIMARY KEY, stamp TEXT, status TEXT, is_source INTEGER, is_test INTEGER, json TEXT)',
  provided: '(key TEXT, path TEXT, PRIMARY KEY (key, path)) WITHOUT ROWID',
  inputs: '(path TEXT PRIMARY KEY, config TEXT, surface TEXT, facts TEXT)',
  outputs: '(path TEXT PRIMARY KEY, hash TEXT, uses INTEGER, defined BLOB, missed BLOB, reads BLOB)',
};

/** What the last run left behind. */
export interface CacheState {
  /** The stored version that the cache describes. Beside any other it is worthless. */
  version: string;
  scanDigest?: string;
  scan: ScanOutline;
  history: { stamp: string; mark?: string; commits: number; warnings: Warning[] };
  unparsed: string[];
  /** The files whose text decides which files are tests. */
  roleTexts: string[];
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

/** A service's next update most likely has the same paths, and then reuses what the resolver has derived from them. */
let lastListing: { id: string; paths: readonly string[] } | undefined;

/**
 * What the indexer remembers between runs so that an update does little. A file's row is read when it is asked for. Nothing
 * is kept until `commit`.
 */
export class Cache {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();
  readonly #files = new Map<string, CachedFile | undefined>();
  readonly #added = { symbols: 0, uses: 0, words: new WordTally() };
  /** It has been reset, so all that it holds is in `#files`. */
  #isNew = false;
  #hasNewListing = false;

  /** `database` comes from `lockCache`. */
  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  get isNew(): boolean {
    return this.#isNew;
  }

  state(): CacheState | undefined {
    if (!this.#get("SELECT 1 FROM sqlite_schema WHERE name = 'state'")) return undefined;
    const row = this.#get('SELECT json FROM state WHERE format = ?', FORMAT);
    return row && JSON.parse(String(row.json));
  }

  reset(): void {
    for (const [table, columns] of Object.entries(TABLES)) {
      this.#database.exec(`DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} ${columns}`);
    }
    this.#run('INSERT INTO totals VALUES (?, 0, 0, NULL)', randomUUID());
    this.#files.clear();
    this.#isNew = true;
  }

  stamps(): Map<string, string> {
    // One text is far cheaper to fetch and parse than a row each.
    const row = this.#get('SELECT json_group_array(path) AS paths, json_group_array(stamp) AS stamps FROM files');
    const [paths, stamps]: [string[], string[]] = [JSON.parse(String(row?.paths)), JSON.parse(String(row?.stamps))];
    const byPath = new Map<string, string>();
    paths.forEach((path, index) => byPath.set(path, at(stamps, index)));
    return byPath;
  }

  /** The files that have a record, sorted. */
  paths(): readonly string[] {
    const id = String(this.#get('SELECT listing FROM totals')?.listing);
    if (lastListing?.id !== id) {
      const row = this.#get('SELECT json_group_array(path) AS paths FROM files WHERE status IS NOT NULL');
      lastListing = { id, paths: (JSON.parse(String(row?.paths)) as string[]).sort() };
    }
    this.#hasNewListing = false;
    return lastListing.paths;
  }

  records(): FileRecord[] {
    const json = this.#get("SELECT json_group_array(json -> 'record') AS json FROM files WHERE status IS NOT NULL");
    return JSON.parse(String(json?.json));
  }

  file(path: string): CachedFile | undefined {
    if (!this.#isNew && !this.#files.has(path)) {
      const row = this.#get('SELECT json FROM files WHERE path = ?', path);
      this.#files.set(path, row && JSON.parse(String(row.json)));
    }
    return this.#files.get(path);
  }

  putFile(path: string, file: CachedFile): void {
    const { stamp, record } = file;
    this.#replace(path, file);
    const traits = [record?.status ?? null, Number(record?.language !== undefined), Number(record?.test === 'test')];
    this.#run('REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)', path, stamp, ...traits, JSON.stringify(file));
  }

  remove(path: string): void {
    this.#replace(path, undefined);
    this.#takeBackOutput(path);
    for (const table of ['files', 'inputs', 'outputs']) this.#run(`DELETE FROM ${table} WHERE path = ?`, path);
  }

  /** The files that provide a key, sorted. */
  providers(key: string): string[] {
    const rows = this.#prepare('SELECT path FROM provided WHERE key = ?').all(key);
    return rows.map(({ path }) => String(path)).sort();
  }

  /** What the resolver may ask of this file: its facts and its surface as JSON, and its text if it is configuration. */
  putInputs(path: string, parsed: { facts: string; surface: string } | undefined, config: string | undefined): void {
    const values = [config, parsed?.surface, parsed?.facts].map((text) => text ?? null);
    this.#run('REPLACE INTO inputs VALUES (?, ?, ?, ?)', path, ...values);
  }

  facts(path: string): Facts | undefined {
    const json = this.#get('SELECT facts FROM inputs WHERE path = ?', path)?.facts;
    return typeof json === 'string' ? JSON.parse(json) : undefined;
  }

  surface(path: string): { surface: Surface; size: number } | undefined {
    const json = this.#get('SELECT surface FROM inputs WHERE path = ?', path)?.surface;
    return typeof json === 'string' ? { surface: JSON.parse(json), size: json.length } : undefined;
  }

  config(path: string): string | undefined {
    const text = this.#get('SELECT config FROM inputs WHERE path = ?', path)?.config;
    return typeof text === 'string' ? text : undefined;
  }

  /** Tells whether the graph differs from the last one of this file. */
  putOutput(path: string, output: Output): boolean {
    const { hash, uses, defined, missed, reads } = output;
    const before = this.#isNew ? undefined : this.#takeBackOutput(path);
    this.#count(output, 1);
    this.#run('REPLACE INTO outputs VALUES (?, ?, ?, ?, ?, ?)', path, hash, uses, defined, missed, reads);
    return before !== hash;
  }

  /** Call it once, when all outputs are in. */
  finishCounts(): Omit<IndexCounts, 'commits'> {
    const totals = this.#get('SELECT symbols, uses, words FROM totals');
    const [symbols, resolved] = [
      Number(totals?.symbols) + this.#added.symbols,
      Number(totals?.uses) + this.#added.uses,
    ];
    const { triples, unresolved } = this.#added.words.appliedTo(numbersIn(totals?.words));
    this.#run('UPDATE totals SET symbols = ?, uses = ?, words = ?', symbols, resolved, triples);
    const row = this.#get(
      "SELECT count(status) AS files, total(status = 'parsed') AS parsed, total(is_test) AS tests FROM files",
    );
    const [files, parsed, testFiles] = [Number(row?.files), Number(row?.parsed), Number(row?.tests)];
    return { files, parsed, unparsed: this.unparsed().length, testFiles, symbols, resolved, unresolved };
  }

  /** The source files with syntax errors, sorted. */
  unparsed(): string[] {
    const rows = this.#prepare("SELECT path FROM files WHERE is_source AND status IN ('partial', 'failed')").all();
    return rows.map(({ path }) => String(path)).sort();
  }

  /** The files whose graph depends on any of these reads. */
  readersOf(keys: ReadonlySet<number>): string[] {
    const paths: string[] = [];
    for (const row of this.#prepare('SELECT path, reads FROM outputs WHERE length(reads) > 0').iterate()) {
      const reads = numbersIn(row.reads);
      const isRead =
        keys.size < 16 ? keys.keys().some((key) => reads.includes(key)) : reads.some((one) => keys.has(one));
      if (isRead) paths.push(String(row.path));
    }
    return paths;
  }

  commit(state: CacheState): void {
    this.#database.exec('DELETE FROM state');
    this.#run('INSERT INTO state VALUES (?, ?)', FORMAT, JSON.stringify(state));
    this.#database.exec('COMMIT');
  }

  #replace(path: string, after: CachedFile | undefined): void {
    const before = this.file(path);
    this.#files.set(path, after);
    if (!this.#hasNewListing && (before?.record === undefined) !== (after?.record === undefined)) {
      this.#run('UPDATE totals SET listing = ?', randomUUID());
      this.#hasNewListing = true;
    }
    const [old, fresh] = [new Set(before?.summary?.provides), new Set(after?.summary?.provides)];
    for (const key of old.difference(fresh)) this.#run('DELETE FROM provided WHERE key = ? AND path = ?', key, path);
    for (const key of fresh.difference(old)) this.#run('REPLACE INTO provided VALUES (?, ?)', key, path);
  }

  /** Gives the hash of the output that was counted. */
  #takeBackOutput(path: string): unknown {
    const row = this.#get('SELECT hash, uses, defined, missed FROM outputs WHERE path = ?', path);
    if (row)
      this.#count({ uses: Number(row.uses), defined: numbersIn(row.defined), missed: numbersIn(row.missed) }, -1);
    return row?.hash;
  }

  #count({ uses, defined, missed }: Omit<Output, 'hash' | 'reads'>, sign: 1 | -1): void {
    if (defined.length === 0) return;
    // Every source file has `<module>`, which nobody would call a symbol.
    this.#added.symbols += sign * (defined.length - 1);
    this.#added.uses += sign * uses;
    this.#added.words.add('defined', defined, sign);
    this.#added.words.add('missed', missed, sign);
  }

  #get(sql: string, ...values: SQLInputValue[]) {
    return this.#prepare(sql).get(...values);
  }

  #run(sql: string, ...values: SQLInputValue[]): void {
    this.#prepare(sql).run(...values);
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.#database.prepare(sql)));
    return statement;
  }
}
