import { splitSymbolId } from '../../src/model/symbol-id.ts';

export { counted as count, figure as number } from '../../src/present/wording.ts';

export const noun = (amount: number, one: string, many = `${one}s`) => (amount === 1 ? one : many);

/** A path or symbol id as its place and its own name: `httpx/` and `_api.py`, or `httpx/_api.py` and `get`. */
export function placeAndName(id: string): [place: string, name: string] {
  const { path, name } = splitSymbolId(id);
  if (path) return [path, name];
  const cut = id.lastIndexOf('/', id.length - 2) + 1;
  return [id.slice(0, cut), id.slice(cut)];
}

export const isDoubtful = ({ confidence }: { confidence?: string }) =>
  confidence === 'dispatch' || confidence === 'guessed';

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  return milliseconds < 120_000 ? `${(milliseconds / 1000).toFixed(1)} s` : `${Math.round(milliseconds / 60_000)} min`;
}
