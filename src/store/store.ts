import type { Shelf } from '../model/derive/tracing.ts';
import type { Commit } from '../model/history.ts';
import type { Manifest, Snapshot } from '../model/repository.ts';
import type { Recordings } from '../model/recording.ts';
import type { Threads } from '../model/thread.ts';
import type { PropertyGraph, Switch } from './backend.ts';
import type { PackedFile } from './format/page.ts';
import type { Vectors } from './vectors.ts';

/** A file whose record or graph has changed. */
export interface StoredFile extends PackedFile {
  /** Absent when the text, which is UTF-8, is the one already stored for this path. */
  content?: { text: Uint8Array; terms: Uint32Array };
}

export interface Update extends Pick<Switch, 'chart'> {
  name: string;
  /** The version that this update builds on, or `index_conflict` is thrown. Absent: it replaces all that is stored. */
  baseVersion?: string;
  /** Read once, so that a large repository need not be in memory whole. A use may point to a file that comes later. */
  files: AsyncIterable<StoredFile> | Iterable<StoredFile>;
  removed: readonly string[];
  /** Newest first. They go before the stored commits, or replace them after a rewrite of history. */
  history: { commits: readonly Commit[]; replace: boolean };
  /** Called once `files` has been read, when the counts are known. */
  manifest(): Manifest;
}

/** The versions of one repository that are opened with the same lineage share all that an edit leaves as it is. */
export interface Lineage {
  shelf?: Shelf;
}

/** Where indexes are kept. It neither ranks nor traverses. */
export interface Store {
  readonly kind: 'sqlite' | 'neo4j';
  readonly threads: Threads;
  readonly recordings: Recordings;
  readonly vectors: Vectors;
  readonly propertyGraph?: PropertyGraph;
  list(): Promise<Manifest[]>;
  manifest(name: string): Promise<Manifest | undefined>;
  open(name: string, lineage?: Lineage): Promise<Snapshot | undefined>;
  /** All or nothing: a reader sees the old version or the new one. */
  apply(update: Update): Promise<void>;
  drop(name: string): Promise<void>;
  /** Throws `store_unavailable`, quickly, if the store does not answer. */
  ping(): Promise<void>;
  close(): Promise<void>;
}
