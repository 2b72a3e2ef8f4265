import type { FileGraph, FileRecord, Graph } from '../../model/graph.ts';
import { packFile } from '../format/pack-file.ts';
import { byPath } from '../format/page.ts';
import { packedGraph } from './packed-graph.ts';

/** The graph that a store would give for these files, with no store. */
export function buildGraph(files: readonly { record: FileRecord; graph: FileGraph }[]): Graph {
  return packedGraph(files.map(({ record, graph }) => ({ record, graph: packFile(record.path, graph) })).sort(byPath));
}
