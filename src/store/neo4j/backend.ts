import type { Neo4jSettings } from '../../model/settings.ts';
import type { Backend } from '../backend.ts';
import { deleteAll } from './batches.ts';
import { Connection, type RunCypher } from './connection.ts';
import { freeQuery } from './free-query.ts';
import { GRAPH_SCHEMA } from './graph/describe.ts';
import { survey } from './graph/survey.ts';
import { updatePropertyGraph } from './graph/update.ts';
import { PartCache } from './part-cache.ts';
import { readValues, searchTexts, Staging, sweepParts } from './parts.ts';
import { neo4jRecordings } from './recordings.ts';
import { checkStoredFormat, readManifest, readManifests, readRoot, writeRoot } from './roots.ts';
import { allOf, schemaOnce } from './schema.ts';
import { neo4jThreads } from './threads.ts';
import { dropVectorIndexes, neo4jVectors } from './vectors.ts';

export function neo4jBackend(settings: Neo4jSettings): Backend {
  const connection = new Connection(settings);
  const schema = schemaOnce(connection);
  const cache = new PartCache(connection);

  /** The lock is a unique node that is never committed: another writer's MERGE waits until this transaction ends. */
  async function locked(repo: string, work: (query: RunCypher) => Promise<void>): Promise<void> {
    await schema();
    await connection.transaction(async (query) => {
      await query('MERGE (:AftershockLock {repo: $repo})', { repo });
      await checkStoredFormat(query, repo);
      await work(query);
      await query('MATCH (n:AftershockLock {repo: $repo}) DELETE n', { repo });
    });
  }

  /** Marks the property graph's files as unfinished, so that the next update writes them anew. */
  const forgetDigests = (repo: string) =>
    connection.write(`${allOf('File')} REMOVE n.digest, n.coChangeDigest`, { repo });

  const recordings = neo4jRecordings(connection, locked);

  return {
    kind: 'neo4j',
    threads: neo4jThreads(connection, schema),
    recordings,
    propertyGraph: {
      schema: GRAPH_SCHEMA,
      query: (request) => freeQuery(connection, request),
      survey: (manifest, work) => survey(connection, manifest, work),
    },
    vectors: neo4jVectors(connection, schema),
    manifests: () => readManifests(connection.read),
    manifest: (repo) => readManifest(connection.read, repo),
    root: (repo) => readRoot(connection.read, repo),
    parts: (repo) => cache.reader(repo),
    texts: (repo, keys) => readValues(connection, repo, keys),
    search: (repo, text) => searchTexts(connection, repo, text),
    write: (repo, replace, work) =>
      locked(repo, async (query) => {
        await sweepParts(connection, repo);
        const staging = new Staging(connection, repo);
        const written = new Map<string, Uint8Array>();
        const reader = cache.reader(repo, written);
        const next = await work({
          ...reader,
          root: replace ? undefined : await readRoot(query, repo),
          putText: (key, utf8) => staging.put(key, Buffer.from(utf8).toString()),
          putBytes(key, bytes) {
            written.set(key, bytes);
            return staging.put(key, Buffer.from(bytes).toString('base64'));
          },
        });
        await staging.flush();
        if (replace) await forgetDigests(repo);
        // A recording that cannot be read must not stop indexing. Questions report it.
        const [recording] = await Promise.allSettled([recordings.get(repo)]);
        await updatePropertyGraph(
          connection,
          reader,
          next,
          recording.status === 'fulfilled' ? recording.value : undefined,
        );
        await staging.adopt(query, next.retired);
        await writeRoot(query, next.root);
      }),
    drop: (repo) =>
      locked(repo, async () => {
        await deleteAll(connection, 'MATCH (n:Repo {name: $repo})', { repo });
        await deleteAll(connection, 'MATCH (n:AftershockThread|AftershockSealedThread {repo: $repo})', { repo });
        await deleteAll(connection, 'MATCH (n:AftershockRecording {repo: $repo})', { repo });
        await dropVectorIndexes(connection, repo);
        for (const label of [
          'Commit',
          'Person',
          'Symbol',
          'File',
          'AftershockPart',
          'AftershockSteps',
          'AftershockVector',
        ] as const) {
          await deleteAll(connection, allOf(label), { repo });
        }
      }),
    async ping() {
      await connection.read('RETURN 1');
    },
    close: () => connection.close(),
  };
}
