import { extractFacts } from '../../extract/extract-facts.ts';
import { dialectOf, isResolverConfig } from '../../languages/paths.ts';
import type { Facts } from '../../model/facts.ts';
import { type Graph, MODULE } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { createResolver } from '../../resolve/resolver.ts';
import type { FileReading } from '../change/reading.ts';
import { fateOf } from './gone-files.ts';
import { goneOf, moduleKey } from './gone.ts';
import { type Site, verbOf } from './sites.ts';

const BATCH = 200;
/** With more names than this, reading every file once is cheaper than a search for each. */
const MOST_SEARCHES = 20;
const IMPORTS = /\b(?:import|from|require|require_relative|include|use|mod|mock|patch)\b|^\s*\w+(?: as \w+)?,?\s*$/;

/** Whether a line names one of these modules as an import does, and leads to no such file that still exists. */
function mayImport(graph: Graph, path: string, text: string, stems: ReadonlySet<string>): boolean {
  const resolved = new Set(graph.importsOf(path).map((record) => `${record.line} ${stemOf(record.path)}`));
  return text
    .split('\n')
    .some(
      (line, at) =>
        IMPORTS.test(line) &&
        line.split(/[^\p{L}\d_$-]+/u).some((word) => stems.has(word) && !resolved.has(`${at + 1} ${word}`)),
    );
}

const stemOf = (path: string) => /[\p{L}\d_$-]+/u.exec(moduleKey(path).replace(/^.*\//, ''))?.[0] ?? path;

async function suspectsOf(snapshot: Snapshot, stems: ReadonlySet<string>): Promise<Map<string, string>> {
  const { graph } = snapshot;
  const holders =
    stems.size > MOST_SEARCHES
      ? graph.files.map(({ path }) => path)
      : (await Promise.all([...stems].map((stem) => snapshot.filesContaining(stem)))).flat();
  const paths = [...new Set(holders)].filter((path) => ['parsed', 'partial'].includes(graph.file(path)?.status ?? ''));
  const suspects = new Map<string, string>();
  for (let start = 0; start < paths.length; start += BATCH) {
    for (const [path, text] of await snapshot.texts(paths.slice(start, start + BATCH))) {
      if (mayImport(graph, path, text, stems)) suspects.set(path, text);
    }
  }
  return suspects;
}

/**
 * With the index after the change, an import of a lost file leads nowhere and is not in the graph. This puts the lost
 * files back, and resolves again only the files that may import them.
 */
export async function strandedUses(snapshot: Snapshot, lost: readonly FileReading[]): Promise<Site[]> {
  const { graph } = snapshot;
  const byOldPath = new Map(lost.map((file) => [file.oldPath ?? '', file]));
  const suspects = await suspectsOf(snapshot, new Set([...byOldPath.keys()].map(stemOf)));
  if (suspects.size === 0) return [];
  const facts = new Map<string, Facts>();
  const restored = [...byOldPath].map(([path, { comparison }]) => [path, `${comparison?.lostText}\n`] as const);
  for (const [path, text] of [...suspects, ...restored])
    if (dialectOf(path)) facts.set(path, await extractFacts(path, text));
  const paths = [...new Set([...graph.files.map(({ path }) => path), ...byOldPath.keys()])].sort();
  const configs = await snapshot.texts(paths.filter(isResolverConfig));
  const factsOf = (path: string) => facts.get(path);
  const resolver = createResolver({ paths, facts: factsOf, summary: factsOf, text: (path) => configs.get(path) });

  const sites: Site[] = [];
  for (const path of suspects.keys()) {
    const add = (user: string, line: number, target: string, verb: string) => {
      const { path: oldPath, name } = splitSymbolId(target);
      const [file, from] = [byOldPath.get(oldPath), graph.node(symbolId(path, user))];
      if (!file || from === undefined || name.includes('.')) return;
      const edit = file.symbols.find((symbol) => symbol.name === name && ['removed', 'renamed'].includes(symbol.kind));
      const what =
        name === MODULE ? `${oldPath}, ${fateOf(file)}` : `${name}, ${edit ? goneOf(file, edit).clause : fateOf(file)}`;
      sites.push({ from, line, uses: target, why: `${verb} ${what}`, confidence: 'exact', misfit: true });
    };
    const { imports, uses } = resolver.resolve(path).graph;
    for (const record of imports) {
      const named = record.names.filter(({ to }) => to !== undefined && splitSymbolId(to).path === record.path);
      for (const { line, to = '' } of named) add(MODULE, line, to, 'imports');
      if (named.length === 0) add(MODULE, record.line, symbolId(record.path, MODULE), 'imports');
    }
    for (const { from, line, to, relation } of uses) add(from, line, to, verbOf(relation));
  }
  return sites;
}
