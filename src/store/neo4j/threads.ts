import type { Thread, Threads } from '../../model/thread.ts';
import { checkFormat, FORMAT_VERSION } from '../format/version.ts';
import { deleteAll } from './batches.ts';
import type { Connection } from './connection.ts';

const SWEEP_EVERY_MS = 60_000;

export function neo4jThreads(connection: Connection, schema: () => Promise<void>): Threads {
  let sweptAt = 0;
  return {
    async get(id) {
      const [row] = await connection.read<{ format: number; json: string }>(
        'MATCH (n:AftershockThread {id: $id}) WHERE n.expiresAt > $now RETURN n.format AS format, n.json AS json',
        { id, now: Date.now() },
      );
      if (!row) return undefined;
      checkFormat(row.format, 'This thread');
      return JSON.parse(row.json) as Thread;
    },
    async put(thread) {
      await schema();
      const { id, repo, expiresAt } = thread;
      const properties = { repo, expiresAt, format: BigInt(FORMAT_VERSION), json: JSON.stringify(thread) };
      await connection.write('MERGE (n:AftershockThread {id: $id}) SET n += $properties', { id, properties });
      if (Date.now() - sweptAt < SWEEP_EVERY_MS) return;
      sweptAt = Date.now();
      await deleteAll(connection, 'MATCH (n:AftershockThread) WHERE n.expiresAt <= $now', { now: sweptAt });
    },
    async delete(id) {
      await connection.write('MATCH (n:AftershockThread {id: $id}) DELETE n', { id });
    },
  };
}
