import type { SymbolId } from './graph.ts';

export const symbolId = (path: string, name: string): SymbolId => `${path}#${name}`;

/** Splits at the last `#` that starts a name. A path may hold `#`, and so may a private member: `A.#b`. */
export function splitSymbolId(id: SymbolId): { path: string; name: string } {
  let at = id.lastIndexOf('#');
  while (at > 0 && id[at - 1] === '.') at = id.lastIndexOf('#', at - 1);
  return at < 0 ? { path: '', name: id } : { path: id.slice(0, at), name: id.slice(at + 1) };
}

/** `send` for `Client.send`. */
export const lastWord = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** `Client` for `Client.send`; nothing for a top-level name. */
export function ownerName(name: string): string | undefined {
  const at = name.lastIndexOf('.');
  return at > 0 ? name.slice(0, at) : undefined;
}
