import { crc32 } from 'node:zlib';
import { RELATIONS, type Graph, type NodeId } from '../../../model/graph.ts';
import type { PackedFile } from '../../format/page.ts';
import { writeRows } from '../batches.ts';
import type { Connection } from '../connection.ts';

/** `DEFINES` leads from a file to its symbols, so the relation of that name takes another. */
const TYPES = RELATIONS.map((relation) => (relation === 'defines' ? 'IMPLEMENTS_DECLARATION' : relation.toUpperCase()));
const FILE = 'MATCH (file:File {repo: $repo, path: row.path})';

export const digestOf = ({ record, graph }: PackedFile): number => crc32(graph, crc32(JSON.stringify(record)));

function fileRow(graph: Graph, { record }: PackedFile) {
  const { path, language = null, status, test = null, lines } = record;
  const symbols = graph.nodesIn(path).map((node) => {
    const { id, name, kind, line, endLine, exported } = graph.symbol(node);
    return [id, name, kind, line, endLine, exported];
  });
  return { path, properties: { language, status, test, lines: BigInt(lines), digest: null }, symbols };
}

/** One relationship for each user, target and relation, with all its lines. */
function usesOf(graph: Graph, node: NodeId) {
  const groups = Map.groupBy(graph.edgesFrom(node), ({ to, relation }) => `${to} ${relation}`);
  return [...groups.values()].flatMap((edges) =>
    edges
      .slice(0, 1)
      .map(({ to, relation, confidence }) => [
        graph.symbol(to).id,
        RELATIONS.indexOf(relation),
        confidence,
        edges.map(({ line }) => BigInt(line)),
      ]),
  );
}

export async function writeFilesAndSymbols(connection: Connection, repo: string, graph: Graph, files: PackedFile[]) {
  await writeRows(
    connection,
    `MATCH (repo:Repo {name: $repo})
     MERGE (file:File {repo: $repo, path: row.path}) SET file += row.properties
     MERGE (repo)-[:CONTAINS]->(file)
     WITH file, row UNWIND row.symbols AS each
     MERGE (symbol:Symbol {repo: $repo, id: each[0]})
     SET symbol += {path: row.path, name: each[1], kind: each[2], line: toInteger(each[3]), endLine: toInteger(each[4]), exported: each[5]}
     MERGE (file)-[:DEFINES]->(symbol)`,
    { repo },
    files.values().map((file) => fileRow(graph, file)),
    ({ symbols }) => 1 + symbols.length,
  );
}

/** Replaces what leads out of these files and their symbols. */
export async function writeUses(connection: Connection, repo: string, graph: Graph, paths: string[]) {
  const create = TYPES.map(
    (type, index) =>
      `FOREACH (_ IN CASE use[1] WHEN ${index} THEN [1] END | CREATE (user)-[:${type} {confidence: use[2], lines: use[3]}]->(target))`,
  );
  const nodes = paths.values().flatMap((path) => graph.nodesIn(path));
  await writeRows(
    connection,
    `MATCH (user:Symbol {repo: $repo, id: row.id})
     CALL { WITH user MATCH (user)-[old:${TYPES.join('|')}]->() DELETE old }
     UNWIND row.uses AS use MATCH (target:Symbol {repo: $repo, id: use[0]})
     ${create.join('\n')}`,
    { repo },
    nodes.map((node) => ({ id: graph.symbol(node).id, uses: usesOf(graph, node) })),
    ({ uses }) => 1 + uses.length,
  );
  await writeRows(
    connection,
    `${FILE} CALL { WITH file MATCH (file)-[old:IMPORTS]->() DELETE old }
     UNWIND row.imports AS path MATCH (imported:File {repo: $repo, path: path}) CREATE (file)-[:IMPORTS]->(imported)`,
    { repo },
    paths.values().map((path) => ({ path, imports: [...new Set(graph.importsOf(path).map((each) => each.path))] })),
    ({ imports }) => 1 + imports.length,
  );
}

/** Deletes the symbols that these files have lost, and marks the files as complete. */
export async function finishFiles(
  connection: Connection,
  repo: string,
  graph: Graph,
  files: PackedFile[],
  known: ReadonlyMap<string, unknown>,
) {
  await writeRows(
    connection,
    `${FILE} SET file.digest = row.digest
     WITH file, row WHERE row.ids IS NOT NULL
     MATCH (file)-[:DEFINES]->(symbol) WHERE NOT symbol.id IN row.ids DETACH DELETE symbol`,
    { repo },
    files.values().map((file) => {
      const { path } = file.record;
      const ids = known.has(path) ? graph.nodesIn(path).map((node) => graph.symbol(node).id) : null;
      return { path, digest: digestOf(file), ids };
    }),
    ({ ids }) => 1 + (ids?.length ?? 0),
  );
}

export async function deleteFiles(connection: Connection, repo: string, paths: string[]) {
  await writeRows(
    connection,
    `${FILE} CALL { WITH file MATCH (file)-[:DEFINES]->(symbol) DETACH DELETE symbol } DETACH DELETE file`,
    { repo },
    paths.map((path) => ({ path })),
    () => 100,
  );
}
