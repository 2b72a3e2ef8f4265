import { CONFIDENCES, SYMBOL_KINDS, SYMBOL_MARKS } from '../../../model/graph.ts';
import type { GraphSchema } from '../../../model/repository.ts';
import { USE_TYPES } from './shapes.ts';

const link = (type: string, from: string, to: string, ...properties: string[]) => ({ type, from, to, properties });

/** The property graph, for those who query it. The nodes whose labels start with `Aftershock` are the store's own. */
export const GRAPH_SCHEMA: GraphSchema = {
  labels: [
    { label: 'Repo', properties: ['name', 'origin', 'commit', 'indexedAt'] },
    { label: 'File', properties: ['repo', 'path', 'language', 'status', 'test', 'lines'] },
    {
      label: 'Symbol',
      properties: ['repo', 'id', 'path', 'name', 'word', 'kind', 'line', 'endLine', 'exported', ...SYMBOL_MARKS],
    },
    { label: 'Commit', properties: ['repo', 'sha', 'title', 'time', 'counted'] },
    { label: 'Person', properties: ['repo', 'name', 'email'] },
  ],
  relations: [
    link('CONTAINS', 'Repo', 'File'),
    link('DEFINES', 'File', 'Symbol'),
    link('IMPORTS', 'File', 'File', 'lines'),
    ...USE_TYPES.map((type) => link(type, 'Symbol', 'Symbol', 'confidence', 'lines')),
    link('RAN', 'File', 'Symbol'),
    link('READ_FILE', 'File', 'File'),
    link('CO_CHANGED', 'File', 'File', 'count'),
    link('CHANGED', 'Commit', 'File'),
    link('AUTHORED', 'Person', 'Commit'),
    link('REVIEWED', 'Person', 'Commit'),
  ],
  notes: [
    'Every node but Repo has `repo`. Match on it, as in (s:Symbol {repo: $repo}).',
    `A symbol's id is path#name, and its word is the last part of its name. Its kind is one of ${SYMBOL_KINDS.join(', ')}.`,
    `An edge leads from the user to what it uses. Its confidence is one of ${CONFIDENCES.join(', ')}.`,
    'A route, column or other contract is a Symbol of kind contract, named by its key. REQUESTS, LOADS and NAMES are uses by a key.',
    "A file's `test` is 'test' or 'support', and absent in production code. RAN and READ_FILE lead from a recorded test file.",
    'CO_CHANGED stands once for a pair of files, so match it without a direction. Oversized commits are not `counted`.',
  ],
};
