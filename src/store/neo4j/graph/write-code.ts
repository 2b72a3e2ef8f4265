import { hash } from 'node:crypto';
import { type Edge, type FileRecord, type NodeId, SYMBOL_MARKS } from '../../../model/graph.ts';
import type { Chart } from '../../../model/survey.ts';
import { lastWord } from '../../../model/symbol-id.ts';
import { writeRows } from '../batches.ts';
import type { Connection } from '../connection.ts';
import { NO_NOTES } from './part.ts';
import { typeOf, USE_TYPES } from './shapes.ts';

const FILE = 'MATCH (file:File {repo: $repo, path: row.path})';

/** All that the property graph holds of one file and leads out of it. */
export type FileRow = ReturnType<ReturnType<typeof fileRowsOf>>;

export const digestOf = (row: FileRow): string => hash('sha1', JSON.stringify(row), 'base64');

export function fileRowsOf(chart: Chart) {
  const { graph } = chart;
  const edges = Array(graph.nodeCount)
    .keys()
    .flatMap((node) => chart.edgesTo(node));
  const outgoing = Map.groupBy(edges, ({ from }) => from);

  /** One relationship for each target, relation and confidence, with all its lines. */
  const usesOf = (node: NodeId) =>
    [
      ...Map.groupBy(
        outgoing.get(node) ?? [],
        ({ to, relation, confidence }) => `${to} ${relation} ${confidence}`,
      ).values(),
    ].map((same) => {
      const [{ to, relation, confidence }] = same as [Edge];
      return { to: graph.symbol(to).id, type: typeOf(relation), confidence, lines: same.map(({ line }) => line) };
    });

  function symbolRow(node: NodeId, position: number) {
    const symbol = graph.symbol(node);
    const { id, path, name, kind, line, endLine, exported } = symbol;
    const notes = JSON.stringify(chart.notesOf(node));
    const texts = {
      id,
      path,
      name,
      word: lastWord(name),
      kind,
      exported,
      ...(notes !== JSON.stringify(NO_NOTES) && { notes }),
    };
    const marks = Object.fromEntries(SYMBOL_MARKS.flatMap((mark) => (symbol[mark] ? [[mark, true]] : [])));
    return { properties: { ...texts, ...marks }, line, endLine, position, uses: usesOf(node) };
  }

  return ({ path, hash: textHash, language, status, test, lines }: FileRecord) => ({
    path,
    properties: { hash: textHash, language: language ?? null, status, test: test ?? null },
    lines,
    symbols: graph.nodesIn(path).map(symbolRow),
    imports: [...Map.groupBy(graph.importsOf(path), (each) => each.path)].map(([to, same]) => ({
      to,
      lines: same.map(({ line }) => line),
    })),
  });
}

export async function writeFilesAndSymbols(connection: Connection, repo: string, files: Iterable<FileRow>) {
  await writeRows(
    connection,
    `MATCH (repo:Repo {name: $repo})
     MERGE (file:File {repo: $repo, path: row.path}) SET file += row.properties, file.lines = toInteger(row.lines), file.digest = null
     MERGE (repo)-[:CONTAINS]->(file)
     WITH file, row UNWIND row.symbols AS each
     MERGE (symbol:Symbol {repo: $repo, id: each.properties.id})
     SET symbol = each.properties
     SET symbol += {line: toInteger(each.line), endLine: toInteger(each.endLine), position: toInteger(each.position)}
     MERGE (file)-[:DEFINES]->(symbol)`,
    { repo },
    Iterator.from(files).map(({ path, properties, lines, symbols }) => ({
      path,
      properties,
      lines,
      symbols: symbols.map(({ uses: _, ...symbol }) => ({ ...symbol, properties: { ...symbol.properties, repo } })),
    })),
    ({ symbols }) => 1 + symbols.length,
  );
}

/** Replaces what leads out of these files and their symbols. */
export async function writeLinks(connection: Connection, repo: string, files: readonly FileRow[]) {
  const create = USE_TYPES.map(
    (type) =>
      `FOREACH (_ IN CASE use.type WHEN '${type}' THEN [1] END |
         CREATE (user)-[:${type} {confidence: use.confidence, lines: toIntegerList(use.lines)}]->(target))`,
  );
  await writeRows(
    connection,
    `MATCH (user:Symbol {repo: $repo, id: row.id})
     CALL { WITH user MATCH (user)-[old:${USE_TYPES.join('|')}]->() DELETE old }
     UNWIND row.uses AS use MATCH (target:Symbol {repo: $repo, id: use.to})
     ${create.join('\n')}`,
    { repo },
    files.values().flatMap(({ symbols }) => symbols.map(({ properties: { id }, uses }) => ({ id, uses }))),
    ({ uses }) => 1 + uses.length,
  );
  await writeRows(
    connection,
    `${FILE} CALL { WITH file MATCH (file)-[old:IMPORTS]->() DELETE old }
     UNWIND row.imports AS each MATCH (imported:File {repo: $repo, path: each.to})
     CREATE (file)-[:IMPORTS {lines: toIntegerList(each.lines)}]->(imported)`,
    { repo },
    files.values().map(({ path, imports }) => ({ path, imports })),
    ({ imports }) => 1 + imports.length,
  );
}

/** Deletes the symbols that these files have lost, and marks the files as complete. */
export async function finishFiles(
  connection: Connection,
  repo: string,
  files: readonly FileRow[],
  known: ReadonlyMap<string, unknown>,
) {
  await writeRows(
    connection,
    `${FILE} SET file.digest = row.digest
     WITH file, row WHERE row.ids IS NOT NULL
     MATCH (file)-[:DEFINES]->(symbol) WHERE NOT symbol.id IN row.ids DETACH DELETE symbol`,
    { repo },
    files.values().map((file) => ({
      path: file.path,
      digest: digestOf(file),
      ids: known.has(file.path) ? file.symbols.map(({ properties }) => properties.id) : null,
    })),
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
