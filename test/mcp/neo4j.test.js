import { randomUUID } from 'node:crypto';
import { test } from 'node:test';
import { shopRepo } from '../support/shop.js';
import { neo4jEnv, withoutNeo4j } from '../support/neo4j.js';
import { connectOverStdio } from './clients.js';
import { useEveryTool } from './every-tool.js';

test('on Neo4j, a client indexes a repository and uses every tool', { skip: withoutNeo4j }, async (t) => {
  const client = await connectOverStdio([], { env: await neo4jEnv(), modern: true });
  t.after(() => client.close());
  const name = `shop-${randomUUID()}`;
  await useEveryTool(client, shopRepo(name), name, { neo4j: true });
});
