/** Makes `build` run once for each immutable source, such as a graph. The result goes when its source does. */
export function derived<Source extends object, Value>(build: (source: Source) => Value): (source: Source) => Value {
  const built = new WeakMap<Source, { value: Value }>();
  return (source) => {
    let entry = built.get(source);
    if (!entry) built.set(source, (entry = { value: build(source) }));
    return entry.value;
  };
}
