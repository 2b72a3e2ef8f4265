import { distance } from 'fastest-levenshtein';

const MOST = 5;
/** Longer input is no typo of anything, and comparing it would be slow. */
const LONGEST = 300;

/** The candidates that `input` may be a typo or a part of, nearest first. `keys` gives the spellings to compare. */
export function nearMatches<T>(input: string, candidates: Iterable<T>, keys: (candidate: T) => string[]): T[] {
  if (input.length > LONGEST) return [];
  const wanted = input.toLowerCase();
  const allowed = Math.max(1, Math.floor(wanted.length / 3));
  const scored: { candidate: T; score: number }[] = [];
  for (const candidate of candidates) {
    let score = Infinity;
    for (const spelling of keys(candidate)) {
      const key = spelling.toLowerCase();
      const edits = Math.abs(key.length - wanted.length) <= allowed ? distance(wanted, key) : Infinity;
      if (edits <= allowed) score = Math.min(score, edits);
      else if (wanted.length > 2 && key.includes(wanted)) score = Math.min(score, allowed + key.length / wanted.length);
    }
    if (score < Infinity) scored.push({ candidate, score });
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, MOST)
    .map(({ candidate }) => candidate);
}
