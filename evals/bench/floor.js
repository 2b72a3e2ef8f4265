import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { isMinified, isVendored } from '../../src/indexer/files/classify.ts';
import { git } from './measure.js';

/** As in the indexer, a thread is started only for this much text. */
const BYTES_PER_THREAD = 1_000_000;
const GRAMMARS = {
  '.py': 'python',
  '.js': 'javascript',
  '.mjs': 'javascript',
  '.cjs': 'javascript',
  '.ts': 'typescript',
  '.mts': 'typescript',
  '.tsx': 'tsx',
};

/** The floor of a first index: a command that only reads and parses the same files, with the same parsers. */
export function floorCommand(root, work) {
  const files = [];
  let bytes = 0;
  for (const path of git(root, 'ls-files', '-z').split('\0')) {
    const grammar = GRAMMARS[extname(path)];
    if (!grammar || isVendored(path)) continue;
    const text = readFileSync(join(root, path), 'utf8');
    if (isMinified(path, text.length, text.split('\n').length)) continue;
    files.push({ file: join(root, path), grammar });
    bytes += text.length;
  }
  const threads = Math.min(availableParallelism() - 1, Math.floor(bytes / BYTES_PER_THREAD));
  writeFileSync(join(work, 'floor.json'), JSON.stringify({ files, threads }));
  return [process.execPath, join(import.meta.dirname, 'parse-only.js'), join(work, 'floor.json')];
}
