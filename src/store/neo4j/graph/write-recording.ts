import { executionsOf, type Recording } from '../../../model/recording.ts';
import { splitSymbolId } from '../../../model/symbol-id.ts';
import { writeRows } from '../batches.ts';
import type { Connection } from '../connection.ts';
import { allOf } from '../schema.ts';

/**
 * Links each test file to what a recording saw it run and read. With `paths`, only to and from those files, whose
 * nodes may be new; without, all links are replaced.
 */
export async function writeRecording(
  connection: Connection,
  repo: string,
  recording: Recording,
  paths?: ReadonlySet<string>,
) {
  if (!paths) {
    const old = `${allOf('File')} MATCH (n)-[old:RAN|READ_FILE]->() CALL { WITH old DELETE old } IN TRANSACTIONS OF 5000 ROWS`;
    await connection.write(old, { repo });
  }
  const rows = Iterator.from(executionsOf(recording)).map(({ test, ran, read }) => {
    const isDue = (path: string) => !paths || paths.has(test) || paths.has(path);
    return { test, ran: ran.filter((id) => isDue(splitSymbolId(id).path)), read: read.filter(isDue) };
  });
  await writeRows(
    connection,
    `MATCH (test:File {repo: $repo, path: row.test})
     CALL { WITH test, row UNWIND row.ran AS id MATCH (n:Symbol {repo: $repo, id: id}) MERGE (test)-[:RAN]->(n) }
     CALL { WITH test, row UNWIND row.read AS path MATCH (n:File {repo: $repo, path: path}) MERGE (test)-[:READ_FILE]->(n) }`,
    { repo },
    rows.filter(({ ran, read }) => ran.length + read.length > 0),
    ({ ran, read }) => ran.length + read.length,
  );
}
