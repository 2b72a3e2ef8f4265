import { type Confidence, type Graph, type NodeId, type Relation } from '../../model/graph.ts';
import type { Break } from '../../model/impact.ts';

/** A place that a change can break. Its `uses` is the id that the changed symbol had before the change. */
export interface Site extends Break {
  /** Absent in a file that is not source, or not in the index. */
  from?: NodeId;
  /** A tool writes its file, so it needs no edit by hand. */
  generated?: boolean | undefined;
}

export type Verdict = Pick<Break, 'uses' | 'why' | 'misfit' | 'contract'> & { confidence?: Confidence };

/** The site at a line of an indexed symbol, by default its first. */
export function siteAt(graph: Graph, from: NodeId, verdict: Verdict, line = graph.symbol(from).line): Site {
  const { path, name } = graph.symbol(from);
  return { from, file: path, symbol: name, line, confidence: 'exact', ...verdict };
}

export const breakOf = ({ from: _from, generated: _generated, ...site }: Site): Break => site;

export const VERBS: Record<Relation, string> = {
  calls: 'calls',
  constructs: 'constructs',
  reads: 'reads',
  references: 'refers to',
  decorates: 'is decorated with',
  renders: 'renders',
  inherits: 'extends',
  overrides: 'overrides',
  annotates: 'has the type',
  fixture: 'uses the fixture',
  patches: 'patches',
  defines: 'defines',
  requests: 'requests',
  loads: 'loads',
  names: 'names',
};
