import type { Neighbor } from '../../model/repository.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { highHash, lowHash } from '../format/name-hash.ts';
import { VECTOR_GRACE_MS, type Vectors } from '../vectors.ts';
import { deleteAll, writeRows } from './batches.ts';
import type { Connection } from './connection.ts';
import { allOf } from './schema.ts';

/** The index is approximate, and finds the true nearest more often when asked for more. */
const SPARE_CANDIDATES = 50;

// A vector index cannot filter, so each repository and model has its own, on a label of the same name.
// Neither name can be a parameter, so both are made of hashes alone.
const prefixOf = (repo: string) => `AftershockVectors_${lowHash(repo).toString(36)}_${highHash(repo).toString(36)}_`;
const indexOf = (repo: string, model: string) => prefixOf(repo) + lowHash(model).toString(36);

async function indexesOf(connection: Connection, repo: string): Promise<string[]> {
  const rows = await connection.read<{ name: string }>('SHOW VECTOR INDEXES YIELD name');
  return rows.map(({ name }) => name).filter((name) => name.startsWith(prefixOf(repo)) && /^\w+$/.test(name));
}

export async function dropVectorIndexes(connection: Connection, repo: string): Promise<void> {
  for (const index of await indexesOf(connection, repo)) await connection.write(`DROP INDEX ${index} IF EXISTS`);
}

/** Each file has a node with its stamp, whose id is its path. Those of its symbols add their name and key. */
export function neo4jVectors(connection: Connection, schema: () => Promise<void>): Vectors {
  async function createIndex(index: string, dimensions: number): Promise<void> {
    await connection.write(
      `CREATE VECTOR INDEX ${index} IF NOT EXISTS FOR (n:${index}) ON n.vector
       OPTIONS {indexConfig: {\`vector.dimensions\`: ${dimensions}, \`vector.similarity_function\`: 'cosine'}}`,
    );
    await connection.write('CALL db.awaitIndex($index)', { index });
  }

  return {
    async stamps(repo) {
      const query = `${allOf('AftershockVector')} AND n.stamp IS NOT NULL RETURN n.id AS path, n.stamp AS stamp`;
      const rows = await connection.read<{ path: string; stamp: string }>(query, { repo });
      return new Map(rows.map(({ path, stamp }) => [path, stamp]));
    },

    async find(repo, keys) {
      const rows = await connection.read<{ key: string; vector: number[] }>(
        `UNWIND $keys AS key
         CALL { WITH key MATCH (n:AftershockVector {repo: $repo, key: key}) RETURN n LIMIT 1 }
         RETURN key, n.vector AS vector`,
        { repo, keys },
      );
      return new Map(rows.map(({ key, vector }) => [key, Int8Array.from(vector)]));
    },

    async put(repo, model, files) {
      await schema();
      const index = indexOf(repo, model);
      const indexes = await indexesOf(connection, repo);
      const dimensions = files.flatMap(({ symbols }) => symbols)[0]?.vector.length;
      if (dimensions && !indexes.includes(index)) await createIndex(index, dimensions);
      await writeRows(
        connection,
        `CALL { WITH row MATCH (n:AftershockVector {repo: $repo, id: row.path}) DELETE n }
         CALL { WITH row MATCH (n:AftershockVector {repo: $repo}) WHERE n.id STARTS WITH row.path + '\\n' AND n.expiresAt IS NULL
                SET n.expiresAt = $expiresAt REMOVE n:${[index, ...indexes].join(':')} }
         CALL { WITH row UNWIND row.symbols AS each
                MERGE (n:AftershockVector {repo: $repo, id: row.path + '\\n' + each.name + '\\n' + each.key})
                SET n:${index}, n.symbol = each.symbol, n.key = each.key, n.expiresAt = null
                WITH n, each CALL db.create.setNodeVectorProperty(n, 'vector', each.vector) }
         WITH row WHERE row.stamp IS NOT NULL CREATE (:AftershockVector {repo: $repo, id: row.path, stamp: row.stamp})`,
        { repo, expiresAt: Date.now() + VECTOR_GRACE_MS },
        files.values().map(({ path, stamp = null, symbols }) => ({
          path,
          stamp,
          symbols: symbols.map(({ name, key, vector }) => ({
            name,
            key,
            symbol: symbolId(path, name),
            vector: [...vector],
          })),
        })),
        ({ symbols }) => 1 + 20 * symbols.length,
      );
      await deleteAll(connection, 'MATCH (n:AftershockVector {repo: $repo}) WHERE n.expiresAt < $now', {
        repo,
        now: Date.now(),
      });
    },

    async nearest(repo, model, vector, count) {
      const index = indexOf(repo, model);
      if (!(await indexesOf(connection, repo)).includes(index)) return [];
      // Neo4j scales a cosine to lie between 0 and 1.
      return connection.read<Neighbor>(
        `CALL db.index.vector.queryNodes($index, $candidates, $vector) YIELD node WHERE node.repo = $repo
         RETURN node.symbol AS symbol, 2 * vector.similarity.cosine(node.vector, $vector) - 1 AS similarity
         ORDER BY similarity DESC, symbol LIMIT $count`,
        { repo, index, vector: [...vector], count: BigInt(count), candidates: BigInt(count + SPARE_CANDIDATES) },
      );
    },
  };
}
