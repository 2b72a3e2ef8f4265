import { sure } from '../model/sure.ts';

/** One signal's strength for every file, in the order of `graph.files`. Never negative. */
export type Column = Float32Array;
/** A signal that costs too much to work out for every file, and is asked of the shortlist only. */
export type Probe = (file: number) => number;

export function add(column: Column, file: number, amount: number): void {
  column[file] = sure(column[file]) + amount;
}

export function raise(column: Column, file: number, value: number): void {
  if (value > sure(column[file])) column[file] = value;
}

/** The files with the highest values above 0, highest first; ties go to the earlier file. */
export function strongest(column: Column, count: number, accepts: (file: number) => boolean = () => true): number[] {
  const byValue = (a: number, b: number) => sure(column[b]) - sure(column[a]) || a - b;
  let kept: number[] = [];
  let floor = 0;
  for (let file = 0; file < column.length; file++) {
    if (sure(column[file]) <= floor || !accepts(file)) continue;
    if (kept.push(file) < 2 * count) continue;
    kept = kept.sort(byValue).slice(0, count);
    floor = sure(column[sure(kept[count - 1])]);
  }
  return kept.sort(byValue).slice(0, count);
}
