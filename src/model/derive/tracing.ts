import type { Log, Read, Trace } from './trace.ts';

/** A derived table as one version of a graph left it. All of it is plain data. */
export interface Shelved {
  /** The digest of the listing. Under any other, positions in `files` mean something else. */
  listing: string;
  stamps: Uint32Array;
  log: Log;
  tables: ReadonlyMap<string, string>;
  value: unknown;
}

/** Where a repository's derived tables wait for its next version, or its next process. */
export interface Shelf {
  get(name: string): Shelved | undefined;
  /** A table may still grow, so it is packed only when it is needed. `isNew` tells whether it has been worked on. */
  put(name: string, table: { pack(): Shelved; isNew(): boolean }): void;
}

/** What carrying tables from one version to the next needs of a graph. */
export interface Tracing {
  readonly trace: Trace;
  readonly shelf: Shelf | undefined;
  listingDigest(): string;
  /** A checksum of all that the graph says of each file. */
  stamps(): Uint32Array;
  /** The first node of each file, and last the number of nodes. */
  firstNodes(): Uint32Array;
  /** The searches of the graph that find something in this file. */
  searchesFinding(file: number): Read[];
}
