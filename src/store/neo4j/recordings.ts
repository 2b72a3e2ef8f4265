import type { Recordings } from '../../model/recording.ts';
import { recordingsIn, type StoredRecording } from '../format/recording.ts';
import type { Connection, RunCypher } from './connection.ts';
import { writeRecording } from './graph/write-recording.ts';

const MATCH = 'MATCH (n:AftershockRecording {repo: $repo})';

async function read(query: RunCypher, repo: string): Promise<StoredRecording | undefined> {
  const [row] = await query<{ format: number; stamp: string; value: string }>(
    `${MATCH} RETURN n.format AS format, n.stamp AS stamp, n.value AS value`,
    { repo },
  );
  return row && { format: row.format, stamp: row.stamp, bytes: Buffer.from(row.value, 'base64') };
}

export const neo4jRecordings = (
  connection: Connection,
  locked: (repo: string, work: (query: RunCypher) => Promise<void>) => Promise<void>,
): Recordings =>
  recordingsIn({
    stamp: async (repo) =>
      (await connection.read<{ stamp: string }>(`${MATCH} RETURN n.stamp AS stamp`, { repo }))[0]?.stamp,
    read: (repo) => read(connection.read, repo),
    swap: (repo, change) =>
      locked(repo, async (query) => {
        const { format, stamp, bytes, recording } = change(await read(query, repo));
        await writeRecording(connection, repo, recording);
        const properties = { format: BigInt(format), stamp, value: Buffer.from(bytes).toString('base64') };
        await query('MERGE (n:AftershockRecording {repo: $repo}) SET n += $properties', { repo, properties });
      }),
  });
