// Tables that pass from one version of a graph to the next, and from one process to the next.
import type { Graph } from '../graph.ts';
import { wordAt } from '../words.ts';
import { changedFiles, OUTDATING, remembered } from './tables.ts';
import { EVERYTHING, OUTDATED, type Read } from './trace.ts';
import type { Shelved } from './tracing.ts';

/** A table of an earlier version with the same listing. */
export interface Past<Value> {
  value: Value;
  /** The files that have changed since. */
  changed: readonly number[];
  /** Gives reads that the table made then as reads of this version, or `OUTDATED`. */
  adopt(reads: Int32Array): Int32Array;
}

/** The caller names the type that it has shelved under this name. */
export function pastOf<Value>(graph: Graph, name: string): Past<Value> | undefined {
  const { tracing } = graph;
  const { trace, shelf } = tracing;
  const shelved = shelf?.get(name);
  if (!shelved || shelved.listing !== tracing.listingDigest()) return undefined;
  const changed = changedFiles(shelved.stamps, tracing.stamps());
  const keys = new Set(changed.flatMap((file) => [EVERYTHING, ...tracing.searchesFinding(file)]));
  for (const [table, digest] of shelved.tables) {
    const outdate = OUTDATING.get(table);
    if (!outdate) return undefined;
    for (const key of changed.length > 0 ? outdate(graph, changed, digest) : []) keys.add(key);
    if (!trace.tables.has(table)) trace.tables.set(table, digest);
  }
  const isChanged = new Uint8Array(graph.files.length);
  for (const file of changed) isChanged[file] = 1;
  const { log } = shelved;
  return {
    value: shelved.value as Value,
    changed,
    adopt: (reads) => trace.adopt(log, reads, { changed: isChanged, keys }),
  };
}

function packed({ tracing }: Graph, value: unknown): Shelved {
  const { log, tables } = tracing.trace;
  return { value, listing: tracing.listingDigest(), stamps: tracing.stamps(), log, tables };
}

/** Leaves a table that may still grow for later versions. What `valueOf` gives must be plain data. */
export const shelve = (graph: Graph, name: string, valueOf: () => unknown, isNew: () => boolean): void =>
  graph.tracing.shelf?.put(name, { pack: () => packed(graph, valueOf()), isNew });

const NO_READS = { log: { reads: new Int32Array(0), ends: new Int32Array(1) }, tables: new Map() };

/** Leaves a table that holds for this very version alone, such as for the next process. */
export const shelveAsIs = (graph: Graph, name: string, valueOf: () => unknown, isNew: () => boolean): void =>
  graph.tracing.shelf?.put(name, { pack: () => ({ ...packed(graph, valueOf()), ...NO_READS }), isNew });

/** Apart from its caller, so that it does not keep the graph alive. */
const finished = (shelved: Shelved, isNew: boolean) => ({ pack: () => shelved, isNew: () => isNew });

/** One result for a whole graph, which is worked out again only after an edit to what it has read. It must hold no node. */
export function kept<Value>(name: string, build: (graph: Graph) => Value): (graph: Graph) => Value {
  return remembered((graph) => {
    const { trace } = graph.tracing;
    const past = pastOf<{ value: Value; read: Read }>(graph, name);
    const read = past ? wordAt(past.adopt(Int32Array.of(past.value.read)), 0) : OUTDATED;
    const holds = past !== undefined && read !== OUTDATED;
    const entry = holds
      ? { value: past.value.value, read }
      : { value: trace.record(graph, build, graph, undefined), read: trace.last };
    graph.tracing.shelf?.put(name, finished(packed(graph, entry), !holds));
    trace.note(entry.read);
    return entry.value;
  });
}
