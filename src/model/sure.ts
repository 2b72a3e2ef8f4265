// For values that the code's own logic guarantees. A default in their place would turn a bug into a wrong answer.

/** `value`, which cannot be missing. */
export function sure<T>(value: T | null | undefined, what = 'A value'): T {
  if (value === undefined || value === null) throw new Error(`${what} is missing. This is a bug in Aftershock.`);
  return value;
}

/** The item at an index that is known to lie inside the list. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} of ${items.length}. This is a bug in Aftershock.`);
  return item;
}
