import { crc32 } from 'node:zlib';
import type { PartReader, Root } from '../../backend.ts';
import { openGraph } from '../../graph/open-graph.ts';
import { readContents } from '../../snapshot.ts';
import type { Connection } from '../connection.ts';
import { allOf } from '../schema.ts';
import { deleteFiles, digestOf, finishFiles, writeFilesAndSymbols, writeUses } from './code.ts';
import { writeHistory } from './history.ts';

/**
 * Brings the property graph that people browse in line with `root`. No answer reads it, so it can be written in many
 * transactions. A node gets its digest once it is complete, and deletions come last, so a run that is cut off at any
 * point is made good by the next.
 */
export async function updateBrowsable(connection: Connection, reader: PartReader, root: Root): Promise<void> {
  const repo = root.manifest.name;
  const { entries, commits } = await readContents(reader, root);
  const { graph, files } = openGraph(entries);
  const rows = await connection.read<{ path: string; digest: number | null }>(
    `${allOf('File')} RETURN n.path AS path, n.digest AS digest`,
    { repo },
  );
  const stored = new Map(rows.map(({ path, digest }) => [path, digest]));
  const changed = files.filter((entry) => stored.get(entry.record.path) !== digestOf(entry));

  const historyDigest = crc32([...root.history, ...graph.files.map(({ path }) => path)].join('\n'));
  const [before] = await connection.write<{ digest: number | null }>(
    'MERGE (n:Repo {name: $repo}) WITH n, n.historyDigest AS digest REMOVE n.historyDigest RETURN digest',
    { repo },
  );
  await writeFilesAndSymbols(connection, repo, graph, changed);
  await writeUses(
    connection,
    repo,
    graph,
    changed.map(({ record }) => record.path),
  );
  if (before?.digest !== historyDigest) await writeHistory(connection, repo, graph, commits());
  await finishFiles(connection, repo, graph, changed, stored);
  await deleteFiles(
    connection,
    repo,
    [...stored.keys()].filter((path) => !graph.file(path)),
  );
  await connection.write('MATCH (n:Repo {name: $repo}) SET n.historyDigest = $historyDigest', { repo, historyDigest });
}
