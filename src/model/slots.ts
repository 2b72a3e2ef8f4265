/** An array of this length, with nothing in it yet. `Array.from` would visit each position. */
// oxlint-disable-next-line unicorn/no-new-array
export const slots = <Value>(length: number): (Value | undefined)[] => new Array<Value | undefined>(length);
