import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, posix, relative, sep } from 'node:path';
import { type Graph, type GraphSymbol, MODULE } from '../model/graph.ts';
import { symbolId } from '../model/symbol-id.ts';

const FUNCTIONS = new Set(['function', 'method', 'constructor', 'property']);
export const isFunction = (kind: string): boolean => FUNCTIONS.has(kind);

function remembered<Value>(find: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => (known.has(key) ? known.get(key) : known.set(key, find(key)).get(key)) as Value;
}

const sharedEnd = (a: string[], b: string[]) => a.toReversed().findIndex((part, at) => part !== b.at(-1 - at)) >>> 0;

/** Turns the paths and lines that other tools write into the files and symbols of an index. */
export function placesIn(graph: Graph, root: string) {
  const realRoot = realpathSync(root);
  const byName = Map.groupBy(graph.files, ({ path }) => posix.basename(path));
  const symbolsIn = remembered((path) => graph.nodesIn(path).map((node) => graph.symbol(node)));

  /** The path from the root, whether or not the index has that file. */
  const inside = remembered((file) => {
    if (!isAbsolute(file)) return posix.normalize(file.replaceAll('\\', '/'));
    const path = relative(realRoot, existsSync(file) ? realpathSync(file) : file);
    return path.startsWith('..') || isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
  });

  /** The files whose paths end most like this one, which may come from another machine or name a package. */
  const alike = remembered((file) => {
    const parts = file.split(/[\\/]/);
    const exact = graph.file(parts.join('/'));
    const namesakes = (exact ? [exact] : (byName.get(parts.at(-1) ?? '') ?? [])).map(({ path }) => path);
    const best = Math.max(...namesakes.map((path) => sharedEnd(path.split('/'), parts)));
    return namesakes.filter((path) => sharedEnd(path.split('/'), parts) === best);
  });

  /** The one file that a path means, although it may come from another machine or another folder of the repository. */
  const meant = remembered((file) => {
    const own = inside(file);
    if (own !== undefined && graph.file(own)) return own;
    const written = `/${file.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '')}`;
    const fitting = alike(file).filter((path) => written.endsWith(`/${path}`) || `/${path}`.endsWith(written));
    return fitting.length === 1 ? fitting[0] : undefined;
  });

  /** An inner function depends on the one that made it, so all those around a line count. */
  function symbolsAt(path: string, line: number): string[] {
    const holds = (symbol: GraphSymbol) => symbol.line <= line && line <= symbol.endLine;
    const functions = symbolsIn(path).filter((symbol) => isFunction(symbol.kind) && holds(symbol));
    return functions.length > 0 ? functions.map(({ id }) => id) : [symbolId(path, MODULE)];
  }

  return { inside, alike, meant, symbolsAt };
}

export type Places = ReturnType<typeof placesIn>;
