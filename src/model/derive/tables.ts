// Tables that record what they read of a graph, so that the results that build on them can outlive an edit.
import { crc32 } from 'node:zlib';
import { derived, perSource } from '../derived.ts';
import type { Graph, Listing } from '../graph.ts';
import { at } from '../sure.ts';
import type { Topic } from '../topics.ts';
import { type Read, searchKey } from './trace.ts';

/** Gives the searches of one table that a change of these files outdates. `digest` is from the version before. */
type Outdate = (graph: Graph, changed: readonly number[], digest: string) => Read[];

/** By the name of their table. */
export const OUTDATING = new Map<string, Outdate>();

interface Entry<Value> {
  value: Value;
  read: Read;
}

let rememberedTables = 0;

/**
 * Makes `find` run once for each key. It may read the graph and the tables of this file. A plain `Map` in its place would
 * hide those reads from the next who asks, and so leave a wrong result after an edit.
 */
export function rememberIn<Key, Value, Detail = void>(graph: Graph, find: (key: Key, detail: Detail) => Value) {
  const known = new Map<Key, Entry<Value>>();
  const { trace } = graph.tracing;
  return (key: Key, detail: Detail): Value => {
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: trace.record(graph, find, key, detail), read: trace.last }));
    trace.note(entry.read);
    return entry.value;
  };
}

/** `rememberIn` for any graph. With no key it is `derived`, but what builds on it depends only on what it has read. */
export function remembered<Value, Key = void>(find: (graph: Graph, key: Key) => Value) {
  const table = rememberedTables++;
  return (graph: Graph, key: Key): Value => {
    // The walk asks millions of times, so the tables lie in a list, which is quicker than a `WeakMap`.
    const { trace } = graph.tracing;
    const known = (trace.remembered[table] ??= new Map()) as Map<Key, Entry<Value>>;
    let entry = known.get(key);
    if (!entry) known.set(key, (entry = { value: trace.record(graph, find, graph, key), read: trace.last }));
    trace.note(entry.read);
    return entry.value;
  };
}

/**
 * A small result that takes all of the graph to work out, and that few edits change. Each version works it out again, and
 * what builds on it is outdated only if its JSON differs. The next process finds that JSON in the tables of this version.
 */
export function compared<Value>(name: string, build: (graph: Graph) => Value): (graph: Graph) => Value {
  const key = searchKey(crc32(name), 0);
  const builtOf = perSource((graph: Graph) => {
    const { trace } = graph.tracing;
    const shelved = trace.tables.get(name);
    const value = shelved ? (JSON.parse(shelved) as Value) : trace.record(graph, build, graph, undefined);
    const digest = JSON.stringify(value);
    trace.tables.set(name, digest);
    return { value, digest };
  });
  OUTDATING.set(name, (graph, _changed, digest) => (builtOf(graph).digest === digest ? [] : [key]));
  return (graph) => {
    graph.tracing.trace.note(key);
    return builtOf(graph).value;
  };
}

/** With more changed files than this, an index is built anew, and not laid over the last one. */
const MOST_OVERLAID = 100;
const NONE: readonly never[] = [];

/**
 * The items that the files with a topic have under each key, in the order of the files. A later version reads only the files
 * that have changed, so an item must hold no node.
 */
export function indexed<Value, Item extends { file: number }>(
  name: string,
  topic: Topic<Value>,
  itemsOf: (value: Value, file: number, add: (key: string, item: Item) => void, listing: Listing) => void,
): (graph: Graph, key: string) => readonly Item[] {
  const space = crc32(name);
  const keyOf = (key: string) => searchKey(space, crc32(key));

  function itemsIn(graph: Graph, files: Iterable<number>): Map<string, Item[]> {
    const items = new Map<string, Item[]>();
    const add = (key: string, item: Item) => items.get(key)?.push(item) ?? items.set(key, [item]);
    for (const file of files) {
      const value = graph.topicOf(topic, at(graph.files, file).path);
      if (value !== undefined) itemsOf(value, file, add, graph.listing);
    }
    return items;
  }

  const lastOf = derived((_: Listing): { whole?: { stamps: Uint32Array; items: Map<string, Item[]> } } => ({}));
  function build(graph: Graph): (key: string) => readonly Item[] {
    const [last, stamps] = [lastOf(graph.listing), graph.tracing.stamps()];
    const changed = new Set(last.whole && changedFiles(last.whole.stamps, stamps));
    if (!last.whole || changed.size > MOST_OVERLAID) {
      last.whole = { stamps, items: itemsIn(graph, graph.files.keys()) };
      changed.clear();
    }
    const [{ items }, overlay] = [last.whole, itemsIn(graph, changed)];
    return (key) => {
      const [old = NONE, fresh = NONE] = [items.get(key), overlay.get(key)];
      if (fresh.length === 0 && (changed.size === 0 || !old.some(({ file }) => changed.has(file)))) return old;
      return [...old.filter(({ file }) => !changed.has(file)), ...fresh].sort((a, b) => a.file - b.file);
    };
  }
  const finderOf = perSource((graph: Graph) => {
    graph.tracing.trace.tables.set(name, '');
    return graph.tracing.trace.record(graph, build, graph, undefined);
  });

  OUTDATING.set(name, (graph, changed) => [...itemsIn(graph, changed).keys()].map(keyOf));
  return remembered((graph, key: string) => {
    const { trace } = graph.tracing;
    const items = finderOf(graph)(key);
    trace.note(keyOf(key));
    for (const { file } of items) trace.note(file);
    return items;
  });
}

export function changedFiles(before: Uint32Array, after: Uint32Array): number[] {
  const files: number[] = [];
  for (let file = 0; file < after.length; file++) if (before[file] !== after[file]) files.push(file);
  return files;
}
