import type { Connection, Parameters } from './connection.ts';

/** Nodes or relationships in one transaction, which Neo4j must hold in its heap. */
const BATCH_ROWS = 5000;

/** Runs `text` on the `rows`, a batch at a time. `weigh` says how many nodes or relationships a row stands for. */
export async function writeRows<Row>(
  connection: Connection,
  text: string,
  parameters: Parameters,
  rows: Iterable<Row>,
  weigh: (row: Row) => number = () => 1,
): Promise<void> {
  let batch: Row[] = [];
  let weight = 0;
  const send = () => connection.write(`UNWIND $rows AS row ${text}`, { ...parameters, rows: batch });
  for (const row of rows) {
    batch.push(row);
    weight += weigh(row);
    if (weight < BATCH_ROWS) continue;
    await send();
    batch = [];
    weight = 0;
  }
  if (batch.length > 0) await send();
}

/** Deletes the nodes that `match` binds to `n`, with their relationships, in batches. */
export async function deleteAll(connection: Connection, match: string, parameters: Parameters): Promise<void> {
  await connection.write(`${match} CALL { WITH n DETACH DELETE n } IN TRANSACTIONS OF 500 ROWS`, parameters);
}
