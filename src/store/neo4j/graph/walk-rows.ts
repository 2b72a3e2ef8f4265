// The walk to the tests takes several steps for each use, most of them between things that are no node. As relationships
// they would outnumber the graph and be of no use to a query, so each file's lie in one node, compressed.
import { hash } from 'node:crypto';
import { deflateSync, inflateSync } from 'node:zlib';
import type { Chart } from '../../../model/survey.ts';
import { writeRows } from '../batches.ts';
import type { Connection } from '../connection.ts';
import { allOf } from '../schema.ts';

/** A row counts as one node for each so many characters. */
const WEIGHT = 1000;

export const unpackWalkRow = (packed: string): object =>
  JSON.parse(String(inflateSync(Buffer.from(packed, 'base64')))) as object;

export async function writeWalkRows(connection: Connection, repo: string, chart: Chart): Promise<void> {
  const found = await connection.read<{ key: string; digest: string }>(
    `${allOf('AftershockSteps')} RETURN n.key AS key, n.digest AS digest`,
    { repo },
  );
  const stored = new Map(found.map(({ key, digest }) => [key, digest]));
  const rows = chart.walkRows();
  const changed = rows.entries().flatMap(([key, row]) => {
    const json = JSON.stringify(row);
    const digest = hash('sha1', json, 'base64');
    return stored.get(key) === digest ? [] : [{ key, digest, packed: deflateSync(json).toString('base64') }];
  });
  const node = '(n:AftershockSteps {repo: $repo, key: row.key})';
  await writeRows(
    connection,
    `MERGE ${node} SET n += row`,
    { repo },
    changed,
    ({ packed }) => 1 + packed.length / WEIGHT,
  );
  await writeRows(
    connection,
    `MATCH ${node} DELETE n`,
    { repo },
    found.filter(({ key }) => !rows.has(key)),
  );
}
