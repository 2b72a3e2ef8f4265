import { execFileSync } from 'node:child_process';
import { existsSync, globSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { isMinified, isVendored, MAX_FILE_BYTES } from '../../src/indexer/files/classify.ts';
import { dialectOf } from '../../src/languages/paths.ts';
import { createResolver } from '../../src/resolve/resolver.ts';

function filesIn(folder) {
  const paths = existsSync(join(folder, '.git'))
    ? execFileSync('git', ['-C', folder, 'ls-files', '-z'], { encoding: 'utf8', maxBuffer: Infinity }).split('\0')
    : globSync('**', { cwd: folder }).map((path) => path.replaceAll('\\', '/'));
  return paths.filter((path) => lstatSync(join(folder, path), { throwIfNoEntry: false })?.isFile()).sort();
}

function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The graph of each source file of a folder, with no history and no store, and the CPU time of each step. */
export async function resolveFolder(folder) {
  const paths = filesIn(folder);
  const text = (path) => readFileSync(join(folder, path), 'utf8');
  const facts = new Map();
  const start = cpuSeconds();
  for (const path of paths.filter((other) => dialectOf(other) && !isVendored(other))) {
    const source = text(path);
    if (source.length > MAX_FILE_BYTES || isMinified(path, source.length, source.split('\n').length)) continue;
    facts.set(path, await extractFacts(path, source));
  }
  const extracted = cpuSeconds();
  const factsOf = (path) => facts.get(path);
  const resolver = createResolver({ paths, facts: factsOf, summary: factsOf, text });
  const graphs = new Map([...facts.keys()].map((path) => [path, resolver.resolve(path).graph]));
  return { facts, graphs, text, seconds: { extract: extracted - start, resolve: cpuSeconds() - extracted } };
}
