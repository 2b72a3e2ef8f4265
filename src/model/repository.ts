import type { Warning } from './errors.ts';
import type { Graph, SymbolId } from './graph.ts';
import type { Commit } from './history.ts';
import type { Recording } from './recording.ts';
import type { Survey } from './survey.ts';

export interface IndexCounts {
  files: number;
  parsed: number;
  /** Files with syntax errors, whether or not part of them was recovered. */
  unparsed: number;
  testFiles: number;
  symbols: number;
  /** Uses linked to a symbol of the repository. */
  resolved: number;
  /** Uses left unresolved although a symbol of the repository has that name. */
  unresolved: number;
  commits: number;
}

/** What a store knows of a repository without loading it. */
export interface Manifest {
  name: string;
  /** The folder or URL (without credentials) that was indexed. A namesake from elsewhere is refused. */
  origin: string;
  /** Changes with every write. Whatever a process caches is keyed by it. */
  version: string;
  /** HEAD when indexed; absent with no git or no commit. */
  commit?: string;
  /** The working tree differed from `commit`. */
  dirty: boolean;
  indexedAt: string;
  /** The `FACTS_VERSION` of the release that wrote it. Absent for version 1. */
  factsVersion?: number;
  counts: IndexCounts;
  /** Limits of the whole index, such as a shallow clone. Every answer repeats them. */
  warnings: Warning[];
}

export interface Neighbor {
  symbol: SymbolId;
  similarity: number;
}

/** One version of one repository's index. It never changes; the larger parts are decoded on first use. */
export interface Snapshot {
  readonly manifest: Manifest;
  readonly graph: Graph;
  /** Newest first. */
  readonly commits: readonly Commit[];
  /** The packed words of each file (see `model/terms.ts`), in the order of `graph.files`. */
  readonly terms: readonly Uint32Array[];
  /** The indexed text, with `\n` line ends. Unknown paths are left out. */
  texts(paths: readonly string[]): Promise<Map<string, string>>;
  /** Sorted paths of the files that hold this exact text. */
  filesContaining(text: string): Promise<string[]>;
}

export interface GitRef {
  name: string;
  kind: 'branch' | 'remote' | 'tag';
  commit: string;
}

/** The repository on disk, where there is one. */
export interface Checkout {
  readonly root: string;
  /** From the merge base of the two to `head`, or to the working tree, untracked files included. */
  diff(base: string, head?: string): Promise<string>;
  /** The uncommitted changes, untracked files included. */
  localChanges(): Promise<string>;
  /** A file's text at a commit, if it exists there. */
  textAt(ref: string, path: string): Promise<string | undefined>;
  refs(): Promise<GitRef[]>;
}

/** All that a question can draw on. */
export interface Repository {
  readonly snapshot: Snapshot;
  readonly checkout?: Checkout;
  /** The manifest's warnings, and those of this moment, such as a failed refresh. */
  readonly warnings: readonly Warning[];
  /** What its tests executed, if that has been recorded. */
  readonly recording?: () => Promise<Recording | undefined>;
  /** Lets other work have a turn, and throws if nobody waits for the answer any more. Call it between long steps. */
  readonly checkpoint?: () => Promise<void>;
  /** The symbols nearest in meaning; absent without embeddings. */
  readonly nearest?: (text: string, count: number) => Promise<Neighbor[]>;
}

export interface IndexRequest {
  /** A folder or a git URL. */
  source: string;
  name?: string;
  /** Throw away what is stored for this repository first. */
  clear?: boolean;
}

export interface Progress {
  phase: string;
  done: number;
  total: number;
}

export interface IndexReport {
  manifest: Manifest;
  /** The work of this run. All are 0 when nothing had changed. */
  work: { read: number; parsed: number; resolved: number; removed: number; commits: number };
  /** Files with syntax errors. */
  unparsed: string[];
  embeddingTokens?: number;
  warnings: Warning[];
  milliseconds: number;
}

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface OpenOptions {
  /** The question is about another repository, so a command that ends with its answer does not refresh this one. */
  aside?: boolean;
}

export interface GraphSchema {
  labels: { label: string; properties: string[] }[];
  relations: { type: string; from: string; to: string; properties: string[] }[];
  notes: string[];
}

export interface CypherRequest {
  cypher: string;
  parameters: Record<string, unknown>;
  limit: number;
  timeoutMs?: number;
}

export interface CypherResult {
  columns: string[];
  rows: unknown[][];
  truncated: boolean;
}

/** Read-only Cypher on every repository of a store. */
export interface Cypher {
  schema: GraphSchema;
  query(request: CypherRequest): Promise<CypherResult>;
}

/** What a survey knows of its repository besides the graph. */
export type Surveyed = Survey & Pick<Repository, 'checkout' | 'warnings'> & { name: string };

/** The repositories that a process can answer for. */
export interface Catalog {
  list(): Promise<Manifest[]>;
  /** The newest index of `name`, refreshed first if its checkout has moved. Throws `unknown_repo`. */
  open(name: string, options?: OpenOptions): Promise<Repository>;
  /** What the store knows of it, with nothing loaded or refreshed. Throws `unknown_repo`. */
  manifest(name: string): Promise<Manifest>;
  /**
   * Runs `work` on the newest index. On Neo4j it loads none, and runs `work` again whenever it has fetched more, so
   * `work` must change nothing.
   */
  survey<Result>(name: string, work: (survey: Surveyed) => Result): Promise<Result>;
  /** Present on Neo4j. */
  readonly cypher?: Cypher;
  index(request: IndexRequest, options?: RunOptions): Promise<IndexReport>;
  drop(name: string): Promise<void>;
}
