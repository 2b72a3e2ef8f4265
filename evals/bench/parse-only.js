// Parses the files that floor.js has listed, and keeps nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import { Language, Parser } from 'web-tree-sitter';

function share() {
  const { files, threads } = JSON.parse(readFileSync(process.argv[2], 'utf8'));
  const work = { files, next: new Int32Array(new SharedArrayBuffer(4)) };
  for (let count = 0; count < threads; count++) new Worker(import.meta.filename, { workerData: work });
  return work;
}

const { files, next } = isMainThread ? share() : workerData;
await Parser.init();
const parsers = {};
for (let index; (index = Atomics.add(next, 0, 1)) < files.length;) {
  const { file, grammar } = files[index];
  const wasm = join(import.meta.dirname, `../../dist/grammars/tree-sitter-${grammar}.wasm`);
  parsers[grammar] ??= new Parser().setLanguage(await Language.load(wasm));
  parsers[grammar].parse(readFileSync(file, 'utf8')).delete();
}
