import { hash } from 'node:crypto';
import type { Graph, GraphSymbol, SymbolKind } from '../model/graph.ts';

/** The start of a longer symbol says enough of what it is for. */
const PASSAGE_CHARACTERS = 6000;
const CONTAINERS = new Set<SymbolKind>(['class', 'interface', 'namespace']);

export interface Passage {
  name: string;
  text: string;
  key: string;
}

/** Only the first line of each member, since the members have their own passages. */
function outline(container: GraphSymbol, symbols: GraphSymbol[], lines: string[]): string[] {
  const bodies = new Set<number>();
  for (const { name, line, endLine } of symbols) {
    if (name.startsWith(`${container.name}.`)) for (let at = line + 1; at <= endLine; at++) bodies.add(at);
  }
  return lines.filter((_, index) => !bodies.has(container.line + index));
}

/** What is embedded for each symbol of a file. The path is left out, so that moved code keeps its vector. */
export function passagesOf(graph: Graph, path: string, source: string, model: string): Passage[] {
  const lines = source.split('\n');
  const symbols = graph.nodesIn(path).map((node) => graph.symbol(node));
  return symbols
    .filter(({ kind }) => kind !== 'module' && kind !== 'field' && kind !== 'contract')
    .map((symbol) => {
      const own = lines.slice(symbol.line - 1, symbol.endLine);
      const kept = CONTAINERS.has(symbol.kind) ? outline(symbol, symbols, own) : own;
      const text = [symbol.name, ...kept].join('\n').slice(0, PASSAGE_CHARACTERS).toWellFormed();
      return { name: symbol.name, text, key: hash('sha256', `${model}\n${text}`, 'base64url').slice(0, 22) };
    });
}

/** Voyage takes 128 texts and 120,000 tokens at least. Only text at under 1.3 bytes a token could pass that. */
const BATCH_TEXTS = 128;
export const BATCH_BYTES = 150_000;

export function inBatches(passages: Iterable<Passage>, mostBytes: number): Passage[][] {
  const batches: Passage[][] = [];
  let bytes = 0;
  for (const passage of passages) {
    const size = Buffer.byteLength(passage.text);
    const last = batches.at(-1);
    if (last && last.length < BATCH_TEXTS && bytes + size <= mostBytes) {
      last.push(passage);
      bytes += size;
    } else {
      batches.push([passage]);
      bytes = size;
    }
  }
  return batches;
}
