import { posix } from 'node:path';
import { type Graph, MODULE, type SymbolId } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { splitSymbolId, symbolId } from '../../model/symbol-id.ts';
import { HOW, type How } from './walk/how.ts';
import type { Way } from './walk/reach.ts';
import { fileOf, nodeOf } from './walk/vertices.ts';

export const PART_OF_CHANGE = 'is part of the change';
const MOST_STEPS = 7;
const WEAKEST_FIRST: readonly How[] = Object.values(HOW);

export function labelOf(id: SymbolId): string {
  const { path, name } = splitSymbolId(id);
  return name === MODULE ? path : name;
}

/** The symbols on the way from a test to the change, and one line that tells it. */
export function explain(graph: Graph, way: Way): { chain: SymbolId[]; reason: string; isGuess: boolean } {
  const chain: SymbolId[] = [];
  const hows = new Set<How | undefined>();
  const ending = way.start.note;
  for (let here: Way | undefined = way; here; here = here.rest) {
    hows.add(here.how);
    const [file, node] = [fileOf(graph, here.vertex), nodeOf(graph, here.vertex)];
    if (file === undefined) continue;
    const id = node === undefined ? symbolId(at(graph.files, file).path, MODULE) : graph.symbol(node).id;
    if (id !== chain.at(-1)) chain.push(id);
  }
  const isGuess = hows.has(HOW.discovered);
  if (chain.length === 1) return { chain, isGuess, reason: ending ?? PART_OF_CHANGE };
  const shown = chain.length > MOST_STEPS ? chain.toSpliced(3, chain.length - MOST_STEPS + 1, '…') : chain;
  // Set-up is found by loading its file, and runs for each test.
  if (hows.has(HOW.setsUp)) hows.delete(HOW.imports);
  const note = WEAKEST_FIRST.find((how) => hows.has(how))?.note;
  return {
    chain,
    isGuess,
    reason:
      shown.map((id, place) => (place === 0 ? posix.basename(labelOf(id)) : labelOf(id))).join(' → ') +
      (ending ? `, which ${ending}` : '') +
      (note ? ` (${note})` : ''),
  };
}
