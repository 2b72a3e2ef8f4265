import type { Manifest } from '../../model/repository.ts';
import type { Root } from '../backend.ts';
import { checkFormat, damaged, FORMAT_VERSION } from '../format/version.ts';
import type { RunCypher } from './connection.ts';

interface Row {
  name: string;
  format: number;
  json: string;
}

const select = (match: string, property: 'manifest' | 'root') =>
  `MATCH ${match} WHERE n.format IS NOT NULL RETURN n.name AS name, n.format AS format, n.${property} AS json`;
const ONE = '(n:Repo {name: $repo})';

function parse<Value>({ name, format, json }: Row): Value {
  checkFormat(format, `The index of ${name}`);
  try {
    return JSON.parse(json) as Value;
  } catch (error) {
    throw damaged(name, 'its manifest is unreadable', error);
  }
}

export async function readManifests(query: RunCypher): Promise<(() => Manifest)[]> {
  return (await query<Row>(select('(n:Repo)', 'manifest'))).map((row) => () => parse(row));
}

export async function readManifest(query: RunCypher, repo: string): Promise<Manifest | undefined> {
  const [row] = await query<Row>(select(ONE, 'manifest'), { repo });
  return row && parse(row);
}

/** All of a root is one property, since two of them might be read on either side of a switch. */
export async function readRoot(query: RunCypher, repo: string): Promise<Root | undefined> {
  const [row] = await query<Row>(select(ONE, 'root'), { repo });
  return row && parse(row);
}

export async function checkStoredFormat(query: RunCypher, repo: string): Promise<void> {
  const [row] = await query<Row>(select(ONE, 'manifest'), { repo });
  if (row) checkFormat(row.format, `The index of ${repo}`);
}

export async function writeRoot(query: RunCypher, root: Root): Promise<void> {
  const { name, origin, commit = null, indexedAt } = root.manifest;
  const stored = {
    format: BigInt(FORMAT_VERSION),
    manifest: JSON.stringify(root.manifest),
    root: JSON.stringify(root),
  };
  const properties = { origin, commit, indexedAt, ...stored };
  await query('MERGE (n:Repo {name: $name}) SET n += $properties', { name, properties });
}
