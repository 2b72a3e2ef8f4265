import type { NodeId } from '../../model/graph.ts';

/** One file of a change, as ranking and reviewers see it. */
export interface ChangedFile {
  /** Its name in the index if it is there, else the name that the change gives it. */
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** The indexed symbols that the change touches. Empty when only the file was named. */
  nodes: NodeId[];
  /** The text of its diff, a line an entry, without the leading marker. Absent when there is no diff. */
  lines?: { added: string[]; removed: string[]; context: string[] };
}

export interface Change {
  files: ChangedFile[];
  title?: string;
  author?: string;
}
