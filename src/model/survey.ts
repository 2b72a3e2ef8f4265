import type { Edge, Graph, NodeId, SymbolNotes } from './graph.ts';
import type { Commit } from './history.ts';

export type SharedCommit = Pick<Commit, 'sha' | 'time' | 'title'> & { paths: string[] };

/** The commits that count for co-change, under today's paths. */
export interface Past {
  /** Newest first. */
  commitsOf(path: string): SharedCommit[];
  countOf(path: string): number;
}

/** What the walking tools read: a whole index in memory, or as much of a property graph as they have asked for. */
export interface Survey {
  graph: Graph;
  past: Past;
}

/** What is derived from an index for a property graph, whose readers see too little of it to derive anything. */
export interface Chart {
  graph: Graph;
  /** With those by dispatch, through a declaration and by guess. */
  edgesTo(node: NodeId): Edge[];
  notesOf(node: NodeId): SymbolNotes;
  /** The steps of the walk to the tests, in rows that a part hands back by their key. */
  walkRows(): ReadonlyMap<string, object>;
  /** The hashes of the commits that count for co-change. */
  counted: ReadonlySet<string>;
}
