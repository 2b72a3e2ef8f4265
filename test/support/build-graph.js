import { packFile } from '../../src/store/format/pack-file.ts';
import { byPath } from '../../src/store/format/page.ts';
import { packedGraph } from '../../src/store/graph/packed-graph.ts';

/** The graph that a store would give for these files, with no store. */
export const buildGraph = (files) =>
  packedGraph(files.map(({ record, graph }) => ({ record, graph: packFile(record.path, graph) })).sort(byPath));
