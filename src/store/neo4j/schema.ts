import type { Connection } from './connection.ts';

// Every node carries its repository's name, since the Community edition has only one database.
const KEYS = {
  Repo: ['name'],
  File: ['repo', 'path'],
  Symbol: ['repo', 'id'],
  Commit: ['repo', 'sha'],
  Person: ['repo', 'key'],
  AftershockPart: ['repo', 'key'],
  AftershockSteps: ['repo', 'key'],
  AftershockVector: ['repo', 'id'],
  AftershockLock: ['repo'],
  AftershockSealedThread: ['key'],
  AftershockRecording: ['repo'],
};

const INDEXES = {
  part_expiry: '(n:AftershockPart) ON (n.repo, n.expiresAt)',
  vector_key: '(n:AftershockVector) ON (n.repo, n.key)',
  vector_expiry: '(n:AftershockVector) ON (n.repo, n.expiresAt)',
  sealedthread_expiry: '(n:AftershockSealedThread) ON (n.expiresAt)',
  symbol_word: '(n:Symbol) ON (n.repo, n.word)',
  symbol_name: '(n:Symbol) ON (n.name)',
};

const STATEMENTS = [
  ...Object.entries(KEYS).map(([label, properties]) => {
    const name = `aftershock_${label.replace('Aftershock', '').toLowerCase()}`;
    const key = properties.map((property) => `n.${property}`).join(', ');
    return { name, text: `CREATE CONSTRAINT ${name} IF NOT EXISTS FOR (n:${label}) REQUIRE (${key}) IS UNIQUE` };
  }),
  ...Object.entries(INDEXES).map(([name, target]) => ({
    name: `aftershock_${name}`,
    text: `CREATE INDEX aftershock_${name} IF NOT EXISTS FOR ${target}`,
  })),
];

/** Creates the constraints and indexes that are missing. It runs before a first write, so a reader needs no rights. */
export function schemaOnce(connection: Connection): () => Promise<void> {
  let created: Promise<void> | undefined;
  async function create(): Promise<void> {
    const present = new Set(
      (await connection.read<{ name: string }>('SHOW INDEXES YIELD name')).map(({ name }) => name),
    );
    for (const { name, text } of STATEMENTS) if (!present.has(name)) await connection.write(text);
  }
  return () =>
    (created ??= create().catch((error: unknown) => {
      created = undefined;
      throw error;
    }));
}

/** Matches all of a repository's nodes with this label, as `n`. The second condition lets Neo4j use the key's index. */
export const allOf = (
  label: 'File' | 'Symbol' | 'Commit' | 'Person' | 'AftershockPart' | 'AftershockSteps' | 'AftershockVector',
): string => `MATCH (n:${label} {repo: $repo}) WHERE n.${KEYS[label][1]} IS NOT NULL`;
