import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type FileGraph, type FileRecord, MODULE } from '../../model/graph.ts';
import type { RunOptions } from '../../model/repository.ts';
import { keepHeapSmall } from '../../model/small-heap.ts';
import { sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { TopicValues } from '../../model/topics.ts';
import type { Project } from '../../resolve/project.ts';
import { createResolver, type Resolution, type Resolver } from '../../resolve/resolver.ts';
import { lowHash } from '../../store/format/name-hash.ts';
import { packFile } from '../../store/format/pack-file.ts';
import type { StoredFile } from '../../store/store.ts';
import { isOwnFault } from '../files/own-fault.ts';
import type { Cache, CachedFile, Output } from './cache.ts';
import type { Changes } from './read-changes.ts';

/** A resolver keeps all the surfaces that it has seen. After this many characters of them, a new one takes over. */
const SURFACES_PER_RESOLVER = 48_000_000;
/** With more files than this, memory matters more than the time of collecting. */
const MANY_FILES = 10_000;
/** How long other work on this thread, such as a request to stop, may have to wait. */
const TURN_MS = 50;

/** Two reads with one number cost a needless resolution, and never a missed one. 30 bits need no object in V8. */
const numberOf = (text: string): number => lowHash(text) >>> 2;

/** The changed files, and those whose graph depends on what changed, sorted. */
export function filesToResolve({ contents, outdated }: Changes, cache: Cache): string[] {
  const readers = outdated.size > 0 ? cache.readersOf(new Set(outdated.values().map(numberOf))) : [];
  return [...new Set([...contents.keys(), ...readers])].sort();
}

/** Resolves `paths` one by one, and gives those that differ from what is stored. */
export async function* resolveChanges(
  paths: readonly string[],
  { contents }: Changes,
  cache: Cache,
  { signal, onProgress }: RunOptions,
): AsyncGenerator<StoredFile> {
  if (paths.length > MANY_FILES) keepHeapSmall();
  let loaded = 0;
  const project: Project = {
    paths: cache.paths(),
    facts: (path) => cache.facts(path),
    surface(path) {
      const found = cache.surface(path);
      loaded += found?.size ?? 0;
      return found?.surface;
    },
    summary: (path) => cache.file(path)?.summary,
    text: (path) => cache.config(path),
    providers: (key) => cache.providers(key),
  };
  let resolver = createResolver(project);
  function resolve(record: FileRecord, file: CachedFile): Resolution {
    const { path, status } = record;
    const resolution = resolveRecord(record, project, resolver, contents.get(path)?.topics);
    if (record.status !== status) cache.putFile(path, file);
    return resolution;
  }
  let turnStart = performance.now();
  for (const [index, path] of paths.entries()) {
    const file = cache.file(path);
    const record = file?.record;
    if (!record) continue;
    if (loaded > SURFACES_PER_RESOLVER) [resolver, loaded] = [createResolver(project), 0];
    const resolution = resolve(record, file);
    const graph = packFile(path, resolution.graph);
    const output = outputOf(resolution, graph);
    const content = contents.get(path);
    const differs = cache.putOutput(path, output) || content !== undefined;
    contents.delete(path);
    if (differs) yield { record, graph, content };
    onProgress?.({ phase: 'resolving', done: index + 1, total: paths.length });
    if (performance.now() - turnStart > TURN_MS) {
      await setImmediate(undefined, { signal });
      turnStart = performance.now();
    }
  }
}

/** One file's graph. If the resolver stumbles over the file, its record is marked as failed. */
export function resolveRecord(
  record: FileRecord,
  project: Project,
  resolver: Resolver,
  topics: TopicValues | undefined,
): Resolution {
  const { path } = record;
  try {
    return project.summary(path) ? resolver.resolve(path) : { graph: { ...unparsedGraph(record), topics }, reads: [] };
  } catch (error) {
    if (!isOwnFault(error, path)) throw error;
    record.status = 'failed';
    // Other files' uses of its symbols stay.
    const facts = sure(project.facts(path));
    return { graph: { ...unparsedGraph(record), symbols: facts.symbols, topics: facts.topics }, reads: [] };
  }
}

function unparsedGraph({ language, lines }: FileRecord): FileGraph {
  const module = { name: MODULE, kind: 'module' as const, line: 1, endLine: Math.max(lines, 1), exported: true };
  return { symbols: language ? [module] : [], uses: [], unresolved: [], imports: [], testCases: [] };
}

function numbersOf<Item>(items: readonly Item[], textOf: (item: Item) => string): Int32Array {
  const numbers = new Int32Array(items.length);
  items.forEach((item, index) => (numbers[index] = numberOf(textOf(item))));
  return numbers;
}

const outputOf = ({ graph, reads }: Resolution, packed: Uint8Array): Output => ({
  hash: hash('sha1', packed, 'base64'),
  uses: graph.uses.length,
  defined: numbersOf(graph.symbols, ({ name }) => lastWord(name)),
  missed: numbersOf(graph.unresolved, ({ name }) => name),
  reads: numbersOf(reads, String),
});
