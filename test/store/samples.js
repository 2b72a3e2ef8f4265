import { hash } from 'node:crypto';
import { chartOf } from '../../src/navigate/chart.ts';
import { packFile } from '../../src/store/format/pack-file.ts';

const symbol = (name, kind, line, more) => ({ name, kind, line, endLine: line + 1, exported: true, ...more });

/** A file as the indexer has it before it is packed. */
export function file(path, text, graph = {}) {
  return {
    record: { path, hash: hash('sha1', text), lines: text.split('\n').length, language: 'python', status: 'parsed' },
    graph: {
      uses: [],
      unresolved: [],
      imports: [],
      testCases: [],
      ...graph,
      symbols: [symbol('<module>', 'module', 1), ...(graph.symbols ?? [])],
    },
    content: { text, terms: Uint32Array.of(text.length, path.length) },
  };
}

export const client = file('lib/client.py', 'class Client:\n  def send(self): ...\n', {
  symbols: [symbol('Client', 'class', 1), symbol('Client.send', 'method', 2, { implicit: true })],
});

export const call = { positional: 1, keywords: ['timeout'], spread: true };

export const api = file('lib/api.py', 'from .client import Client\ndef get(c): c.send("ünï")\n', {
  symbols: [symbol('get', 'function', 2, { exported: false, setup: true })],
  uses: [
    {
      from: 'get',
      to: 'lib/client.py#Client.send',
      relation: 'calls',
      confidence: 'typed',
      line: 2,
      receiver: 'lib/client.py#Client',
      call,
    },
    { from: '<module>', to: 'lib/client.py#Client', relation: 'constructs', confidence: 'exact', line: 3 },
  ],
  unresolved: [
    { from: 'get', name: 'close', relation: 'calls', line: 4, member: true, owner: 'lib/client.py#Client', call },
  ],
  imports: [{ path: 'lib/client.py', line: 1, names: [{ name: 'Client', line: 1, to: 'lib/client.py#Client' }] }],
  testCases: [{ name: 'gets', line: 2, endLine: 3 }],
});

export function commit(number, changes = [{ path: 'lib/api.py', status: 'modified' }]) {
  const author = { name: 'Author', email: 'author@example.com' };
  const reviewers = [{ name: 'Reviewer', email: 'reviewer@example.com' }];
  const sha = hash('sha1', String(number));
  return {
    sha,
    time: 1_750_000_000 + number,
    title: `Change ${number}`,
    author,
    committer: author,
    reviewers,
    coAuthors: [],
    merge: false,
    changes,
  };
}

const packed = ({ record, graph, content }) => ({
  record,
  graph: packFile(record.path, graph),
  content: content && { ...content, text: Buffer.from(content.text) },
});

async function* allPacked(files) {
  for await (const each of files) yield packed(each);
}

export function update(name, version, { baseVersion, files = [], removed = [], commits = [], replace = false } = {}) {
  const counts = { files: 0, parsed: 0, unparsed: 0, testFiles: 0, symbols: 0, resolved: 0, unresolved: 0, commits: 0 };
  const manifest = {
    name,
    origin: `/src/${name}`,
    version,
    dirty: false,
    indexedAt: '2026-01-01T00:00:00.000Z',
    counts,
    warnings: [],
  };
  return {
    name,
    baseVersion,
    files: allPacked(files),
    removed,
    history: { commits, replace },
    chart: chartOf,
    manifest: () => manifest,
  };
}

/** All that a snapshot holds, as plain data. */
export async function contentsOf({ graph, commits, terms, texts }) {
  const paths = graph.files.map(({ path }) => path);
  const files = graph.files.map((record) => ({
    record,
    symbols: graph.nodesIn(record.path).map((node) => [graph.symbol(node), graph.edgesFrom(node), graph.edgesTo(node)]),
    imports: graph.importsOf(record.path),
    unresolved: graph.unresolvedIn(record.path),
    testCases: graph.testCasesIn(record.path),
  }));
  return { files, commits, terms: terms.map((words) => [...words]), texts: [...(await texts(paths))] };
}
