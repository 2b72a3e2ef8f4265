import type { Graph } from '../model/graph.ts';
import type { Commit } from '../model/history.ts';
import type { Cypher, Manifest } from '../model/repository.ts';
import type { Chart, Survey } from '../model/survey.ts';
import type { ThreadTable } from './sealed-threads.ts';
import type { Recordings } from '../model/recording.ts';
import type { Vectors } from './vectors.ts';

/** How long a replaced part is kept, for the questions that began on the version before. */
export const GRACE_MS = 15 * 60_000;

/** One version of an index. It names immutable parts, so replacing it switches readers to the next version whole. */
export interface Root {
  manifest: Manifest;
  /** The key of each page of files; '' where it is empty. */
  pages: string[];
  /** The keys of the segments of history, newest first. */
  history: string[];
}

/** The graph as nodes and relationships, in a database that can be queried. */
export interface PropertyGraph extends Cypher {
  /** Runs `work` on what it needs of this version. Gives nothing if the pages must answer. */
  survey<Result>(manifest: Manifest, work: (survey: Survey) => Result): Promise<{ result: Result } | undefined>;
}

export interface Switch {
  /** Derives what a property graph holds besides the stored edges. */
  chart: (graph: Graph, commits: readonly Commit[]) => Promise<Chart> | Chart;
  root: Root;
  /** The parts of the old version that the new one lacks. `all`: every part that this writer has not put. */
  retired: string[] | 'all';
}

export interface PartReader {
  /** Parts that do not exist are left out. Throws `store_damaged` if one fails its checksum. */
  read(keys: readonly string[]): Promise<Map<string, Uint8Array>>;
}

/** Holds a repository's write lock. Nothing that it puts is seen before the switch. */
export interface Writer extends PartReader {
  readonly root: Root | undefined;
  putBytes(key: string, bytes: Uint8Array): Promise<void>;
  putText(key: string, utf8: Uint8Array): Promise<void>;
}

/** What a database must do to hold indexes. Their layout is the same in each, and so are the answers. */
export interface Backend {
  readonly kind: 'sqlite' | 'neo4j';
  readonly threads: ThreadTable;
  readonly recordings: Recordings;
  readonly vectors: Vectors;
  readonly propertyGraph?: PropertyGraph;
  /** A function for each repository, since reading one may fail and the others not. */
  manifests(): Promise<(() => Manifest | undefined)[]>;
  manifest(name: string): Promise<Manifest | undefined>;
  root(name: string): Promise<Root | undefined>;
  parts(name: string): PartReader;
  texts(name: string, keys: readonly string[]): Promise<Map<string, string>>;
  /** The keys of the texts that hold `text`, retired ones included. */
  search(name: string, text: string): Promise<string[]>;
  /** Waits for the lock, runs `work`, and switches. With `replace`, what is stored need not be readable. */
  write(name: string, replace: boolean, work: (writer: Writer) => Promise<Switch>): Promise<void>;
  drop(name: string): Promise<void>;
  ping(): Promise<void>;
  close(): Promise<void>;
}
