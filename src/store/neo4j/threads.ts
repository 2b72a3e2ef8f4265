import type { ThreadTable } from '../sealed-threads.ts';
import { deleteAll, writeRows } from './batches.ts';
import type { Connection } from './connection.ts';

const PLAIN_BATCH = 100;

/** `AftershockThread` is the label of format 1. */
export function neo4jThreads(connection: Connection, schema: () => Promise<void>): ThreadTable {
  const anyPlain = async () => (await connection.read('MATCH (n:AftershockThread) RETURN 1 LIMIT 1')).length > 0;
  return {
    async get(key) {
      const query = 'MATCH (n:AftershockSealedThread {key: $key}) RETURN n.value AS value';
      const [row] = await connection.read<{ value: string }>(query, { key });
      return row && Buffer.from(row.value, 'base64');
    },
    async put(threads) {
      await schema();
      const rows = threads.map(({ bytes, ...rest }) => {
        const value = Buffer.from(bytes).toString('base64');
        return { ...rest, value, size: value.length };
      });
      await writeRows(connection, 'MERGE (n:AftershockSealedThread {key: row.key}) SET n += row', {}, rows);
    },
    async delete(key) {
      await connection.write('MATCH (n:AftershockSealedThread {key: $key}) DELETE n', { key });
    },
    async trim(maxBytes) {
      // `cut` holds the expiry of the last thread added, and the size so far.
      const [over] = await connection.read<{ last: number }>(
        `MATCH (n:AftershockSealedThread) WITH n ORDER BY n.expiresAt DESC
         WITH reduce(cut = [0, 0], each IN collect([n.expiresAt, n.size]) |
                     CASE WHEN cut[1] > $maxBytes THEN cut ELSE [each[0], cut[1] + each[1]] END) AS cut
         WHERE cut[1] > $maxBytes RETURN cut[0] AS last`,
        { maxBytes },
      );
      const last = Math.max(Date.now(), over?.last ?? 0);
      await deleteAll(connection, 'MATCH (n:AftershockSealedThread) WHERE n.expiresAt <= $last', { last });
    },
    async drainPlain(adopt) {
      while (await anyPlain()) {
        await schema();
        await connection.transaction(async (query) => {
          // The lock keeps a second replica from adopting a thread again after the first has added to it.
          await query('MERGE (:AftershockLock {repo: ""})');
          const rows = await query<{ json: string }>(
            `MATCH (n:AftershockThread) WITH n, n.json AS json LIMIT ${PLAIN_BATCH} DELETE n RETURN json`,
          );
          await adopt(rows.map(({ json }) => json));
          await query('MATCH (n:AftershockLock {repo: ""}) DELETE n');
        });
      }
    },
  };
}
