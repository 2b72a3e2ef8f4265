/** Builds a value on first use. */
export function lazy<Value extends object>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

/** Builds the value for each position on first use. */
export function lazyEach<Value extends object>(count: number, build: (index: number) => Value) {
  let values: (Value | undefined)[] | undefined;
  return (index: number): Value => {
    values ??= Array.from<Value | undefined>({ length: count });
    return (values[index] ??= build(index));
  };
}
