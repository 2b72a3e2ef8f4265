import { crc32 } from 'node:zlib';
import type { Recording } from '../../../model/recording.ts';
import type { PartReader, Switch } from '../../backend.ts';
import { openGraph } from '../../graph/open-graph.ts';
import { readContents } from '../../contents.ts';
import type { Connection } from '../connection.ts';
import { allOf } from '../schema.ts';
import { stampOf } from './shapes.ts';
import { writeWalkRows } from './walk-rows.ts';
import { deleteFiles, digestOf, fileRowsOf, finishFiles, writeFilesAndSymbols, writeLinks } from './write-code.ts';
import { writeHistory } from './write-history.ts';
import { writeRecording } from './write-recording.ts';

/**
 * Brings the property graph in line with a new version. That takes many transactions, so the graph loses its stamp first,
 * and the tools read pages until it has the new one. A file gets its digest once it is complete, and deletions come last,
 * so a run that is cut off at any point is made good by the next.
 */
export async function updatePropertyGraph(
  connection: Connection,
  reader: PartReader,
  { root, chart: chartOf }: Switch,
  recording?: Recording,
): Promise<void> {
  const { name: repo, version } = root.manifest;
  const { entries, commits } = await readContents(reader, root);
  const chart = await chartOf(openGraph(entries), commits());
  const { graph } = chart;
  const rows = await connection.read<{ path: string; digest: unknown }>(
    `${allOf('File')} RETURN n.path AS path, n.digest AS digest`,
    { repo },
  );
  const stored = new Map(rows.map(({ path, digest }) => [path, digest]));
  // An edit changes derived edges in other files too, so every file is compared.
  const changed = graph.files
    .values()
    .map(fileRowsOf(chart))
    .filter((row) => stored.get(row.path) !== digestOf(row))
    .toArray();

  const historyDigest = crc32([stampOf(''), ...root.history, ...graph.files.map(({ path }) => path)].join('\n'));
  const [before] = await connection.write<{ digest: number | null }>(
    'MERGE (n:Repo {name: $repo}) WITH n, n.historyDigest AS digest REMOVE n.historyDigest, n.graphVersion RETURN digest',
    { repo },
  );
  await writeFilesAndSymbols(connection, repo, changed);
  await writeLinks(connection, repo, changed);
  if (before?.digest !== historyDigest) await writeHistory(connection, repo, chart, commits());
  if (recording) await writeRecording(connection, repo, recording, new Set(changed.map(({ path }) => path)));
  await writeWalkRows(connection, repo, chart);
  await finishFiles(connection, repo, changed, stored);
  await deleteFiles(
    connection,
    repo,
    [...stored.keys()].filter((path) => !graph.file(path)),
  );
  await connection.write('MATCH (n:Repo {name: $repo}) SET n.historyDigest = $historyDigest, n.graphVersion = $stamp', {
    repo,
    historyDigest,
    stamp: stampOf(version),
  });
}
