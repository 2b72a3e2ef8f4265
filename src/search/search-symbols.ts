import type { GraphSymbol, NodeId } from '../model/graph.ts';
import type { Repository } from '../model/repository.ts';
import { type SymbolMatch, searchByWords } from './search-by-words.ts';

/** Reciprocal rank fusion's constant. A small one lets the first few of either list lead. */
const FUSION_OFFSET = 10;
const LEAST_POOL = 50;

/** The symbols that best fit a query in words: full text, fused with embeddings where there are any. */
export async function searchSymbols(repository: Repository, query: string, limit: number): Promise<SymbolMatch[]> {
  const { snapshot, nearest } = repository;
  const pool = Math.max(limit, LEAST_POOL);
  const [byWords, byMeaning] = await Promise.all([searchByWords(snapshot, query, pool), nearest?.(query, pool) ?? []]);
  if (byMeaning.length === 0) return byWords.slice(0, limit);

  const fused = new Map<NodeId, SymbolMatch>();
  const vote = (symbol: GraphSymbol, rank: number, matched: string[]) => {
    const match = fused.get(symbol.node) ?? { symbol, score: 0, matched };
    match.score += FUSION_OFFSET / (FUSION_OFFSET + rank) / 2;
    fused.set(symbol.node, match);
  };
  byWords.forEach(({ symbol, matched }, rank) => vote(symbol, rank, matched));
  byMeaning.forEach(({ symbol }, rank) => {
    const node = snapshot.graph.node(symbol);
    if (node !== undefined) vote(snapshot.graph.symbol(node), rank, []);
  });
  return [...fused.values()].sort((a, b) => b.score - a.score || a.symbol.node - b.symbol.node).slice(0, limit);
}
