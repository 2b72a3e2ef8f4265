import { slots } from '../model/slots.ts';

/** Builds a value on first use. */
export function lazy<Value extends object>(build: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= build());
}

/** Builds the value for each position on first use. */
export function lazyEach<Value extends object>(count: number, build: (index: number) => Value) {
  const values = slots<Value>(count);
  return (index: number): Value => (values[index] ??= build(index));
}
