import { splitSymbolId } from '../../src/model/symbol-id.ts';

export const number = (amount: number) => amount.toLocaleString('en');
export const noun = (amount: number, one: string, many = `${one}s`) => (amount === 1 ? one : many);
export const count = (amount: number, one: string, many?: string) => `${number(amount)} ${noun(amount, one, many)}`;

/** A path or symbol id as its place and its own name: `httpx/` and `_api.py`, or `httpx/_api.py` and `get`. */
export function placeAndName(id: string): [place: string, name: string] {
  const { path, name } = splitSymbolId(id);
  if (path) return [path, name];
  const cut = id.lastIndexOf('/', id.length - 2) + 1;
  return [id.slice(0, cut), id.slice(cut)];
}
