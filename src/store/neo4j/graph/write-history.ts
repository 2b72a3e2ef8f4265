import { crc32 } from 'node:zlib';
import { timeline, type Commit, type Person, type TimelineEntry } from '../../../model/history.ts';
import type { Chart } from '../../../model/survey.ts';
import { deleteAll, writeRows } from '../batches.ts';
import type { Connection } from '../connection.ts';
import { allOf } from '../schema.ts';

const personRow = ({ name, email }: Person) => ({ key: (email || name).toLowerCase(), name, email });

/** Of `rows`, those whose digest is not the stored one; and the stored keys that no row has. */
async function compare<Row extends { key: string }>(connection: Connection, repo: string, stored: string, rows: Row[]) {
  const found = await connection.read<{ key: string; digest: number | null }>(stored, { repo });
  const digests = new Map(found.map(({ key, digest }) => [key, digest]));
  const changed = rows
    .map((row) => ({ ...row, digest: crc32(JSON.stringify(row)) }))
    .filter(({ key, digest }) => digests.get(key) !== digest);
  for (const { key } of rows) digests.delete(key);
  return { changed, gone: [...digests.keys()] };
}

async function writeCommits(connection: Connection, repo: string, { counted }: Chart, entries: TimelineEntry[]) {
  const people = entries
    .toReversed()
    .flatMap(({ commit }) => [commit.author, ...commit.coAuthors, ...commit.reviewers]);
  await writeRows(
    connection,
    'MERGE (n:Person {repo: $repo, key: row.key}) SET n.name = row.name, n.email = row.email',
    { repo },
    new Map(people.map(personRow).map((row) => [row.key, row])).values(),
  );

  const keys = (list: Person[]) => [...new Set(list.map((person) => personRow(person).key))];
  const rows = entries.map(({ commit: { sha, title, time, author, coAuthors, reviewers }, paths }, age) => {
    // Counted from the oldest, so that a new commit leaves the others as they are.
    const position = entries.length - age;
    return {
      key: sha,
      title,
      time,
      position,
      counted: counted.has(sha),
      authors: keys([author, ...coAuthors]),
      reviewers: keys(reviewers),
      paths,
    };
  });
  const { changed, gone } = await compare(
    connection,
    repo,
    `${allOf('Commit')} RETURN n.sha AS key, n.digest AS digest`,
    rows,
  );
  const link = (list: string, node: string, property: string, pattern: string) =>
    `CALL { WITH commit, row UNWIND row.${list} AS key MATCH (n:${node} {repo: $repo, ${property}: key}) CREATE ${pattern} }`;
  await writeRows(
    connection,
    `MERGE (commit:Commit {repo: $repo, sha: row.key})
     SET commit += {title: row.title, time: datetime({epochSeconds: toInteger(row.time)}), position: toInteger(row.position),
                    counted: row.counted, digest: row.digest}
     WITH commit, row CALL { WITH commit MATCH (commit)-[old:CHANGED|AUTHORED|REVIEWED]-() DELETE old }
     ${link('paths', 'File', 'path', '(commit)-[:CHANGED]->(n)')}
     ${link('authors', 'Person', 'key', '(n)-[:AUTHORED]->(commit)')}
     ${link('reviewers', 'Person', 'key', '(n)-[:REVIEWED]->(commit)')}`,
    { repo },
    changed,
    ({ paths }) => 2 + paths.length,
  );
  await writeRows(connection, 'MATCH (n:Commit {repo: $repo, sha: row}) DETACH DELETE n', { repo }, gone, () => 5);
  await deleteAll(connection, `${allOf('Person')} AND NOT (n)--()`, { repo });
}

async function writeCoChanges(
  connection: Connection,
  repo: string,
  { graph, counted }: Chart,
  entries: TimelineEntry[],
) {
  const counts = new Map(graph.files.map(({ path }) => [path, new Map<string, number>()]));
  for (const { commit, paths } of entries) {
    if (!counted.has(commit.sha)) continue;
    for (const path of paths) {
      const partners = counts.get(path);
      for (const other of paths) if (path < other) partners?.set(other, (partners.get(other) ?? 0) + 1);
    }
  }
  const rows = [...counts].map(([key, partners]) => ({
    key,
    partners: [...partners].filter(([, count]) => count > 1),
  }));
  const stored = `${allOf('File')} RETURN n.path AS key, n.coChangeDigest AS digest`;
  await writeRows(
    connection,
    `MATCH (file:File {repo: $repo, path: row.key}) SET file.coChangeDigest = row.digest
     WITH file, row CALL { WITH file MATCH (file)-[old:CO_CHANGED]->() DELETE old }
     UNWIND row.partners AS partner MATCH (other:File {repo: $repo, path: partner[0]})
     CREATE (file)-[:CO_CHANGED {count: toInteger(partner[1])}]->(other)`,
    { repo },
    (await compare(connection, repo, stored, rows)).changed,
    ({ partners }) => 1 + partners.length,
  );
}

export async function writeHistory(connection: Connection, repo: string, chart: Chart, commits: readonly Commit[]) {
  const entries = timeline(commits).map(({ commit, paths }) => ({
    commit,
    paths: [...new Set(paths)].filter((path) => chart.graph.file(path)),
  }));
  await writeCommits(connection, repo, chart, entries);
  await writeCoChanges(connection, repo, chart, entries);
}
