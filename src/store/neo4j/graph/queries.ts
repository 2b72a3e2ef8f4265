import type { Confidence, FileRecord, SymbolRecord } from '../../../model/graph.ts';
import type { SharedCommit } from '../../../model/survey.ts';
import { allOf } from '../schema.ts';
import { USE_TYPES } from './shapes.ts';

export type SymbolRow = SymbolRecord & { id: string; path: string; position: number };
interface UseRow {
  symbol: SymbolRow;
  type: string;
  confidence: Confidence;
  lines: number[];
}

/** The rows that each query gives for one of its `$keys`. */
export interface Rows {
  symbol: { symbol: SymbolRow };
  named: { symbol: SymbolRow };
  symbolsIn: { symbol: SymbolRow };
  file: { file: FileRecord };
  files: { file: FileRecord };
  walkRow: { packed: string };
  edgesTo: UseRow;
  edgesFrom: UseRow;
  imports: { path: string; lines: number[] };
  importers: { path: string; lines: number[] };
  notes: { notes: string };
  commits: SharedCommit;
  commitCount: { count: number };
}

const SYMBOL = 'MATCH (start:Symbol {repo: $repo, id: key})';
const FILE = 'MATCH (start:File {repo: $repo, path: key})';
const RECORD = '{.path, .hash, .lines, .language, .status, .test}';
const symbol = (name: string) =>
  `${name} {.id, .path, .name, .kind, .line, .endLine, .exported, .implicit, .position} AS symbol`;
const uses = (pattern: string) =>
  `${SYMBOL} MATCH ${pattern.replace('USE', `use:${USE_TYPES.join('|')}`)}
   RETURN key, ${symbol('other')}, type(use) AS type, use.confidence AS confidence, use.lines AS lines`;

/** Each runs after `UNWIND $keys AS key`. */
export const QUERIES: Record<keyof Rows, string> = {
  symbol: `${SYMBOL} RETURN key, ${symbol('start')}`,
  named: `MATCH (found:Symbol {repo: $repo, word: key}) RETURN key, ${symbol('found')}`,
  symbolsIn: `${FILE} MATCH (start)-[:DEFINES]->(found) RETURN key, ${symbol('found')}`,
  file: `${FILE} RETURN key, start ${RECORD} AS file`,
  files: `${allOf('File')} RETURN key, n ${RECORD} AS file`,
  walkRow: 'MATCH (n:AftershockSteps {repo: $repo, key: key}) RETURN key, n.packed AS packed',
  edgesTo: uses('(start)<-[USE]-(other)'),
  edgesFrom: uses('(start)-[USE]->(other)'),
  imports: `${FILE} MATCH (start)-[link:IMPORTS]->(other) RETURN key, other.path AS path, link.lines AS lines ORDER BY path`,
  importers: `${FILE} MATCH (start)<-[link:IMPORTS]-(other) RETURN key, other.path AS path, link.lines AS lines ORDER BY path`,
  notes: `${SYMBOL} WHERE start.notes IS NOT NULL RETURN key, start.notes AS notes`,
  commits: `${FILE} MATCH (start)<-[:CHANGED]-(commit {counted: true})
    RETURN key, commit.sha AS sha, commit.time.epochSeconds AS time, commit.title AS title,
           [(commit)-[:CHANGED]->(file) | file.path] AS paths ORDER BY commit.position DESC`,
  commitCount: `${FILE} RETURN key, COUNT { (start)<-[:CHANGED]-({counted: true}) } AS count`,
};
