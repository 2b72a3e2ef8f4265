import type { Ecosystem } from '../../languages/ecosystems.ts';
import { IMPORT_SOURCES } from '../../languages/import-sources.ts';
import { languageOf } from '../../languages/paths.ts';
import type { Graph } from '../../model/graph.ts';
import type { FileReading } from '../change/reading.ts';

export type FindImporters = (isSource: (source: string) => boolean) => string[];

/** Finds an ecosystem's files by what they import. A changed file counts with the imports of both its sides. */
export function importersIn(
  graph: Graph,
  { languages }: Ecosystem,
  changed: readonly FileReading[] = [],
): FindImporters {
  const edited = changed.flatMap(({ path, comparison }) => {
    const imports = comparison ? [...comparison.before.imports, ...comparison.after.imports] : [];
    return [[path, imports.map(({ source }) => source)] as const];
  });
  const pairs = [...graph.filesWith(IMPORT_SOURCES), ...edited].flatMap(([path, sources]) =>
    languages.has(languageOf(path)) ? sources.map((source) => ({ source, path })) : [],
  );
  const bySource = [...Map.groupBy(pairs, ({ source }) => source)];
  return (isSource) => [
    ...new Set(bySource.flatMap(([source, some]) => (isSource(source) ? some.map(({ path }) => path) : []))),
  ];
}

/** Tells whether a file lies in a folder, or is brought in from it at any distance, and so runs with its packages. */
export function runsWithin(graph: Graph, folder: string): (path: string) => boolean {
  if (folder === '') return () => true;
  const links = new Map<number, Set<number>>();
  graph.visitFileLinks((from, to) => links.set(from, (links.get(from) ?? new Set()).add(to)));
  const files = new Set(graph.files.flatMap(({ path }, file) => (path.startsWith(folder) ? file : [])));
  for (const file of files) for (const next of links.get(file) ?? []) files.add(next);
  return (path) => path.startsWith(folder) || files.has(graph.fileIndex(path));
}
