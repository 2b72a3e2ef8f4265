import type { Graph } from '../model/graph.ts';
import { tangles } from './cycles.ts';

export interface ModuleMap {
  packages: { name: string; files: number }[];
  /** `weight` counts the pairs of files behind a dependency. The heaviest come first. */
  dependencies: { from: string; to: string; weight: number }[];
  cycles: string[][];
}

/** With no depth given, folders are opened for as long as the map stays this small. */
const READABLE_PACKAGES = 30;
const DEEPEST = 12;

const packageAt = (path: string, depth: number) => path.split('/').slice(0, -1).slice(0, depth).join('/') || '.';

function readableDepth(paths: readonly string[]): number {
  const count = (depth: number) => new Set(paths.map((path) => packageAt(path, depth))).size;
  let depth = 1;
  while (depth < DEEPEST && (count(depth) < 4 || count(depth + 1) <= READABLE_PACKAGES)) depth++;
  return depth;
}

/** The files that this one imports or uses. Within one package, many languages need no import. */
function filesUsedBy(graph: Graph, path: string): Set<string> {
  const used = new Set(graph.importsOf(path).map((record) => record.path));
  for (const node of graph.nodesIn(path)) {
    graph.visitEdgesFrom(node, (target, relation, receiver) => {
      // A member reached through an object, or an interface met implicitly, makes no dependency of its own.
      if (receiver < 0 && relation !== 'overrides') used.add(graph.files[graph.fileIndexOf(target)]?.path ?? path);
    });
  }
  return used;
}

/** Dependencies between folders, cut at `depth` levels. */
export function moduleMap(graph: Graph, options: { depth?: number; tests?: boolean }): ModuleMap {
  const paths = graph.files
    .filter(({ language, status, test }) => language && status !== 'vendored' && (options.tests || !test))
    .map(({ path }) => path);
  const depth = options.depth ?? readableDepth(paths);
  const packageOf = new Map(paths.map((path) => [path, packageAt(path, depth)]));
  const members = Map.groupBy(paths, (path) => packageAt(path, depth));

  const dependencies = [...members].flatMap(([from, files]) => {
    const targets = files.flatMap((path) => [...filesUsedBy(graph, path)].flatMap((used) => packageOf.get(used) ?? []));
    return [...Map.groupBy(targets, (to) => to)].flatMap(([to, pairs]) =>
      to === from ? [] : { from, to, weight: pairs.length },
    );
  });
  const links = new Map(
    [...Map.groupBy(dependencies, ({ from }) => from)].map(([from, rows]) => [from, new Set(rows.map(({ to }) => to))]),
  );
  return {
    packages: [...members].map(([name, files]) => ({ name, files: files.length })).sort((a, b) => b.files - a.files),
    dependencies: dependencies.sort((a, b) => b.weight - a.weight),
    cycles: tangles(links),
  };
}

/** A flowchart. Names appear only inside labels, with all that Mermaid could read as syntax written as entities. */
export function mermaid({ packages, dependencies }: Omit<ModuleMap, 'cycles'>): string {
  const names = [
    ...new Set([...packages.map(({ name }) => name), ...dependencies.flatMap(({ from, to }) => [from, to])]),
  ];
  const ids = new Map(names.map((name, index) => [name, `p${index}`]));
  const label = (name: string) => name.replace(/[^\p{L}\p{N}/._ -]/gu, (character) => `#${character.codePointAt(0)};`);
  return [
    'flowchart LR',
    ...names.map((name) => `  ${ids.get(name)}["${label(name)}"]`),
    ...dependencies.map(({ from, to, weight }) => `  ${ids.get(from)} -->|${weight}| ${ids.get(to)}`),
  ].join('\n');
}
