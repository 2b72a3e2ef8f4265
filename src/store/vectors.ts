import type { Neighbor } from '../model/repository.ts';

/** How long the vector of replaced code is kept, so that going back to a branch costs no tokens. */
export const VECTOR_GRACE_MS = 14 * 86_400_000;

export interface EmbeddedFile {
  path: string;
  /** Says which text these vectors are of. Absent: the file is gone. */
  stamp?: string;
  /** `key` is a hash of the model and of the text that it was given. */
  symbols: { name: string; key: string; vector: Int8Array }[];
}

/** The embeddings of each repository's symbols. They follow its index, and are no part of a version. */
export interface Vectors {
  /** The stamp of each embedded path. */
  stamps(repo: string): Promise<Map<string, string>>;
  /** Those of these keys that have a vector, in any file. */
  find(repo: string, keys: readonly string[]): Promise<Map<string, Int8Array>>;
  /** Replaces the vectors of these files. */
  put(repo: string, model: string, files: readonly EmbeddedFile[]): Promise<void>;
  /** By cosine, nearest first. */
  nearest(repo: string, model: string, vector: Int8Array, count: number): Promise<Neighbor[]>;
}
