import { AftershockError } from '../../../model/errors.ts';
import type { Manifest } from '../../../model/repository.ts';
import type { Survey } from '../../../model/survey.ts';
import type { Connection } from '../connection.ts';
import { BeyondPart, type Fetched, partOf } from './part.ts';
import { QUERIES, type Rows } from './queries.ts';
import { stampOf } from './shapes.ts';

/** Neo4j has no missing property in a projection, only null. */
const withoutNulls = <Row extends object>(row: Row): Row =>
  Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row;

async function fetchInto(fetched: Fetched, connection: Connection, repo: string, kind: keyof Rows, keys: string[]) {
  const rows = await connection.read<{ key: string; symbol?: object; file?: object }>(
    `UNWIND $keys AS key ${QUERIES[kind]}`,
    { repo, keys },
  );
  const known = fetched.get(kind) ?? new Map<string, object[]>();
  fetched.set(kind, known);
  for (const key of keys) known.set(key, []);
  for (const { key, ...row } of rows) {
    if (row.symbol) row.symbol = withoutNulls(row.symbol);
    if (row.file) row.file = withoutNulls(row.file);
    known.get(key)?.push(row);
  }
}

/**
 * Runs `work` on the property graph, of which it fetches only what `work` reads. A read of what is not yet at hand finds
 * nothing, and is noted. All that was noted is then fetched at once, and `work` starts again, until it misses nothing.
 * So a walk is written once, as plain code, and costs one round of queries for each level.
 *
 * Gives nothing where the property graph cannot answer: while it is being written, if an older release wrote it, and for
 * the near matches of an unknown name.
 */
export async function survey<Result>(
  connection: Connection,
  { name: repo, version }: Manifest,
  work: (survey: Survey) => Result,
): Promise<{ result: Result } | undefined> {
  async function isWhole(): Promise<boolean> {
    const query = 'MATCH (n:Repo {name: $repo, graphVersion: $stamp}) RETURN 1';
    return (await connection.read(query, { repo, stamp: stampOf(version) })).length > 0;
  }
  if (!(await isWhole())) return undefined;

  const fetched: Fetched = new Map();
  for (;;) {
    const missed = new Map<keyof Rows, Set<string>>();
    const [outcome] = await Promise.allSettled([Promise.resolve(partOf(fetched, missed)).then(work)]);
    if (missed.size > 0) {
      await Promise.all([...missed].map(([kind, keys]) => fetchInto(fetched, connection, repo, kind, [...keys])));
      continue;
    }
    // A writer takes the stamp away before its first change.
    if (!(await isWhole())) return undefined;
    if (outcome.status === 'fulfilled') return { result: outcome.value };
    const error: unknown = outcome.reason;
    if (error instanceof BeyondPart || (error instanceof AftershockError && error.code.startsWith('unknown_')))
      return undefined;
    throw error;
  }
}
