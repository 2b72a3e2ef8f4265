import { readAllOf } from './derive/trace.ts';

/** Makes `build` run once for each source. The result goes when its source does. */
export function perSource<Source extends object, Value>(build: (source: Source) => Value): (source: Source) => Value {
  const built = new WeakMap<Source, { value: Value }>();
  return (source) => {
    let entry = built.get(source);
    if (!entry) built.set(source, (entry = { value: build(source) }));
    return entry.value;
  };
}

/**
 * A table of an immutable source, such as a graph. Every edit makes a new graph, and outdates all that builds on such a
 * table. To last longer, derive from `graph.listing`, or use the tables in `derive/`.
 */
export function derived<Source extends object, Value>(build: (source: Source) => Value): (source: Source) => Value {
  const valueOf = perSource(build);
  return (source) => {
    readAllOf(source);
    return valueOf(source);
  };
}
