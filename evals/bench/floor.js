// The floor of a first index: read and parse the same files with the same parsers on every core, and keep nothing.
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { Language, Parser } from 'web-tree-sitter';
import { isMinified, isVendored } from '../../dist/indexer/files/classify.js';

/** As in the indexer, a thread is started only for this much text. */
const BYTES_PER_THREAD = 1_000_000;
const GRAMMARS = {
  py: 'python',
  js: 'javascript',
  mjs: 'javascript',
  cjs: 'javascript',
  jsx: 'javascript',
  ts: 'typescript',
  mts: 'typescript',
  tsx: 'tsx',
};
const grammarOf = (path) => GRAMMARS[path.split('.').at(-1)];

function share(root) {
  const listed = execFileSync('git', ['-C', root, 'ls-files', '-z'], { encoding: 'utf8', maxBuffer: 2 ** 30 });
  const paths = listed.split('\0').filter((path) => grammarOf(path) && !isVendored(path));
  const work = { root, paths, next: new Int32Array(new SharedArrayBuffer(4)) };
  const bytes = paths.reduce((sum, path) => sum + statSync(join(root, path)).size, 0);
  const threads = Math.min(availableParallelism() - 1, Math.floor(bytes / BYTES_PER_THREAD));
  for (let count = 0; count < threads; count++) new Worker(import.meta.filename, { workerData: work });
  return work;
}

const { root, paths, next } = isMainThread ? share(process.argv[2]) : workerData;
await Parser.init();
const parsers = {};
for (let path; (path = paths[Atomics.add(next, 0, 1)]);) {
  const grammar = grammarOf(path);
  const file = join(import.meta.dirname, `../../dist/grammars/tree-sitter-${grammar}.wasm`);
  parsers[grammar] ??= new Parser().setLanguage(await Language.load(file));
  const text = readFileSync(join(root, path), 'utf8');
  if (!isMinified(path, text.length, text.split('\n').length)) parsers[grammar].parse(text).delete();
}
