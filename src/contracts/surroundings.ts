import { isManifest } from '../languages/file-kinds.ts';
import { testRoleOf } from '../languages/paths.ts';
import { perSource } from '../model/derived.ts';
import { folderOf } from '../model/folder-of.ts';
import { type Graph, isContractRelation, type Listing, type SymbolRecord } from '../model/graph.ts';
import { lastWord, symbolId } from '../model/symbol-id.ts';
import { type Topic, type TopicValues, valueIn } from '../model/topics.ts';
import type { MemberUse, PlacedSymbol, Surroundings } from './contract.ts';

/** A changed file, on the side of the change that the index does not hold. */
export interface OtherVersion {
  /** Its name in the index, and on this side. Each is absent where the file does not exist. */
  indexedPath: string | undefined;
  path: string | undefined;
  topics: TopicValues | undefined;
  symbols: readonly SymbolRecord[];
  /** The indexed line that stands where this one does. */
  indexedLine(line: number): number;
  /** Where an indexed line stands on this side, unless the change touches it. */
  lineOf(indexedLine: number): number | undefined;
}

export function once<Value>(find: (key: string) => Value): (key?: string) => Value {
  const known = new Map<string, Value>();
  return (key = '') => known.get(key) ?? (known.set(key, find(key)).get(key) as Value);
}

function layoutOf(list: () => readonly string[]) {
  const paths = once(list);
  const projects = once(() => new Set(paths().flatMap((path) => (isManifest(path) ? folderOf(path) : []))));
  const around: (folder: string) => string = once((folder) =>
    folder === '' || projects().has(folder) ? folder : around(folderOf(folder.slice(0, -1))),
  );
  return { paths, projectOf: once((path) => around(folderOf(path))) };
}

const indexedLayout = perSource(({ files }: Listing) => layoutOf(() => files.map(({ path }) => path)));

/** The indexed repository, with `versions` in the place of its own. */
export function surroundingsOf(graph: Graph, versions: readonly OtherVersion[] = []): Surroundings {
  const replaced = new Map(versions.map((version) => [version.indexedPath, version]));
  const laid = new Map(versions.flatMap((version) => (version.path === undefined ? [] : [[version.path, version]])));
  const { paths, projectOf } =
    versions.length === 0
      ? indexedLayout(graph.listing)
      : layoutOf(() => [...graph.files.flatMap(({ path }) => (replaced.has(path) ? [] : path)), ...laid.keys()]);
  const indexed = (nodes: readonly number[]) =>
    nodes.flatMap((node) => (graph.kindOf(node) === 'contract' ? [] : graph.symbol(node)));
  const symbolsIn = once((path): PlacedSymbol[] => {
    const version = laid.get(path);
    return version ? version.symbols.map((symbol) => ({ ...symbol, path })) : indexed(graph.nodesIn(path));
  });
  const laidByWord = once(() => Map.groupBy([...laid.keys()].flatMap(symbolsIn), ({ name }) => lastWord(name)));
  const edgesIn = once((path) =>
    graph
      .nodesIn(path)
      .flatMap((node) => graph.edgesFrom(node).filter(({ relation }) => !isContractRelation(relation))),
  );
  const moved = (symbol: PlacedSymbol) => ({ ...symbol, path: replaced.get(symbol.path)?.path ?? symbol.path });

  function filesWith<Facts>(topic: Topic<Facts>): ReadonlyMap<string, Facts> {
    if (versions.length === 0) return graph.filesWith(topic);
    const kept = [...graph.filesWith(topic)].filter(([path]) => !replaced.has(path));
    const others = [...laid].flatMap(([path, { topics }]): [string, Facts][] => {
      const facts = valueIn(topics, topic);
      return facts === undefined ? [] : [[path, facts]];
    });
    return new Map([...kept, ...others].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  function memberUse(from: number, indexedLine: number, target?: PlacedSymbol): MemberUse | [] {
    const user = graph.symbol(from);
    const version = replaced.get(user.path);
    const [path, line] = version ? [version.path, version.lineOf(indexedLine)] : [user.path, indexedLine];
    return path === undefined || line === undefined ? [] : { path, symbol: user.name, line, target };
  }

  return {
    paths,
    filesWith,
    isTest: (path) => (graph.file(path)?.test ?? testRoleOf(path)) !== undefined,
    projectOf,
    symbolsIn,
    named: (word) => [
      ...indexed(graph.named(word)).filter(({ path }) => !replaced.has(path)),
      ...(laidByWord().get(word) ?? []),
    ],
    usedAt(path, line, endLine = line) {
      const version = laid.get(path);
      const source = version ? version.indexedPath : path;
      if (source === undefined) return [];
      const [first, last] = version ? [version.indexedLine(line), version.indexedLine(endLine)] : [line, endLine];
      const nodes = edgesIn(source).flatMap((edge) => (edge.line >= first && edge.line <= last ? edge.to : []));
      return indexed([...new Set(nodes)]).map(moved);
    },
    basesOf({ path, name }) {
      const node = graph.node(symbolId(laid.get(path)?.indexedPath ?? path, name));
      const edges = node === undefined ? [] : graph.edgesFrom(node);
      return indexed(edges.flatMap(({ relation, to }) => (relation === 'inherits' ? to : []))).map(moved);
    },
    memberUses: (word) => [
      ...graph.unresolvedNamed(word).flatMap(({ from, line, member }) => (member ? memberUse(from, line) : [])),
      ...graph.named(word).flatMap((node) =>
        graph
          .edgesTo(node)
          .filter(({ relation }) => !isContractRelation(relation))
          .flatMap(({ from, line }) => memberUse(from, line, graph.symbol(node))),
      ),
    ],
  };
}

/** Those in the same project as `path`, if there are any. */
export function nearest<Item extends { path: string }>(
  items: readonly Item[],
  path: string,
  repository: Surroundings,
): readonly Item[] {
  if (items.length < 2) return items;
  const project = repository.projectOf(path);
  const near = items.filter((item) => repository.projectOf(item.path) === project);
  return near.length > 0 ? near : items;
}
