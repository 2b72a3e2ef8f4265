import { strongest } from '../search/column.ts';
import type { Evidence } from '../impact/rank/evidence.ts';
import type { Repository } from '../model/repository.ts';
import { sure } from '../model/sure.ts';
import { splitSymbolId } from '../model/symbol-id.ts';
import type { Prediction } from './score.ts';

/** Each kind of evidence alone, as a tool with nothing else would use it. */
const SINGLE_SOURCES: Record<string, Partial<Record<keyof Evidence['columns'], number>>> = {
  'call-graph': { usesFile: 1, usedByFile: 1, reachesTouched: 0.5, importer: 0.1, imported: 0.1 },
  'co-change': { together: 1, busy: 1e-4 },
  text: { alikeNames: 1, alikeWords: 1, alikePath: 0.1 },
};

/** What an embedding model reads of the seed file. */
const QUERY_CHARACTERS = 8000;
const SYMBOLS_A_FILE = 20;

async function byVectors({ snapshot, nearest }: Repository, seed: string, count: number): Promise<string[]> {
  const text = (await snapshot.texts([seed])).get(seed)?.trim();
  const neighbors = text ? await nearest?.(text.slice(0, QUERY_CHARACTERS), count * SYMBOLS_A_FILE) : [];
  const paths = new Set(neighbors?.map(({ symbol }) => splitSymbolId(symbol).path));
  return [...paths].filter((path) => path !== seed).slice(0, count);
}

/** The lists take turns, so that the union is held to the same budget as each of them. */
function unionOf(lists: string[][], count: number): string[] {
  const turns = Array.from({ length: count }, (_, rank) => lists.flatMap((list) => list[rank] ?? []));
  return [...new Set(turns.flat())].slice(0, count);
}

/** What each method that the ranker is compared with says, given only the seed file. */
export async function baselines(
  repository: Repository,
  { clues, columns }: Evidence,
  count: number,
): Promise<Map<string, Prediction[]>> {
  const { files } = clues.snapshot.graph;
  const lists = new Map<string, string[]>();
  for (const [method, weights] of Object.entries(SINGLE_SOURCES)) {
    const parts = Object.entries(columns).flatMap(([signal, column]) =>
      Object.entries(weights).flatMap(([name, weight]) => (name === signal ? [{ column, weight }] : [])),
    );
    const sum = clues
      .column()
      .map((_, file) => parts.reduce((total, { column, weight }) => total + weight * sure(column[file]), 0));
    const best = strongest(sum, count, (file) => !clues.isSeed[file] && files[file]?.language !== undefined);
    lists.set(
      method,
      best.map((file) => sure(files[file]).path),
    );
  }
  if (repository.nearest) lists.set('vectors', await byVectors(repository, clues.change.files[0]?.path ?? '', count));
  lists.set('union', unionOf([...lists.values()], count));
  return new Map([...lists].map(([method, paths]) => [method, paths.map((path) => ({ path }))]));
}
