import { posix } from 'node:path';
import { AftershockError } from '../model/errors.ts';
import type { Graph } from '../model/graph.ts';
import { nearMatches } from './near-matches.ts';

const ABSOLUTE = /^(\/|[A-Za-z]:\/)/;
const slashed = (path: string) => posix.normalize(path.replaceAll('\\', '/'));

/** A path as users write it, in the index's form, whether or not the file exists. `root` is the checkout's folder. */
export function normalizePath(input: string, root?: string): string {
  const path = slashed(input);
  const prefix = root === undefined ? undefined : `${slashed(root).replace(/\/$/, '')}/`;
  return prefix && path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

/** The indexed file that `input` means. An absolute path from another machine is matched by its longest known end. */
export function findFile(graph: Graph, input: string, root?: string): string | undefined {
  if (graph.file(input)) return input;
  const known = (path: string) => [path, path.normalize('NFC'), path.normalize('NFD')].find((form) => graph.file(form));
  let path = normalizePath(input, root);
  if (!ABSOLUTE.test(path)) return known(path);
  while (path.includes('/')) {
    path = path.slice(path.indexOf('/') + 1);
    const found = known(path);
    if (found) return found;
  }
  return undefined;
}

/** The indexed files below the folder that `input` names. */
export function filesUnder(graph: Graph, input: string, root?: string): string[] {
  const folder = normalizePath(`${input}/`, root);
  const prefix = folder === './' ? '' : folder;
  return graph.files.flatMap(({ path }) => (path.startsWith(prefix) ? path : []));
}

export function similarFiles(graph: Graph, input: string): string[] {
  const path = normalizePath(input);
  const paths = graph.files.map((file) => file.path);
  const name = posix.basename(path);
  const byPath = nearMatches(path, paths, (candidate) => [candidate]);
  const byName = nearMatches(name, paths, (candidate) => [candidate.slice(candidate.lastIndexOf('/') + 1)]);
  return [...new Set([...byPath.slice(0, 3), ...byName, ...byPath])].slice(0, 5);
}

/** `findFile`, or `unknown_file` with near matches. */
export function requireFile(graph: Graph, input: string, root?: string): string {
  const path = findFile(graph, input, root);
  if (path !== undefined) return path;
  throw new AftershockError(
    'unknown_file',
    `The index has no file ${JSON.stringify(input)}. Give its path from the repository's root; ignored and binary files are not indexed.`,
    { suggestions: similarFiles(graph, input) },
  );
}
