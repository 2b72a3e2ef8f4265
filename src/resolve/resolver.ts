import { type FileGraph, MODULE } from '../model/graph.ts';
import type { Project } from './project.ts';
import type { ReadKey } from './reads.ts';

export interface Resolution {
  graph: FileGraph;
  /** All that the graph depends on besides the file's own text; see `outdatedBy`. */
  reads: ReadKey[];
}

export interface Resolver {
  /** The result does not depend on what was resolved before. The file must have facts. */
  resolve(path: string): Resolution;
}

/** Good for one state of the project: it remembers what it has worked out. */
export function createResolver(_project: Project): Resolver {
  const symbols = [{ name: MODULE, kind: 'module' as const, line: 1, endLine: 1, exported: true }];
  return { resolve: () => ({ graph: { symbols, uses: [], unresolved: [], imports: [], testCases: [] }, reads: [] }) };
}
