import { derived } from '../../model/derived.ts';
import type { Graph } from '../../model/graph.ts';
import type { Repository } from '../../model/repository.ts';
import { lastWord } from '../../model/symbol-id.ts';
import { hotspotsOf } from '../../impact/graph/hotspots.ts';
import type { Completion } from './shapes.ts';

interface Entry {
  completion: Completion;
  /** In lower case: what is matched, and its last part. */
  whole: string;
  last: string;
  /** Breaks ties, from 0 (much used) to 1. Tests are beyond that, so they follow production code that fits less well. */
  rank: number;
}

const TEST_RANK = 3.5;
const NESTED_RANK = 1.5;
const entry = (completion: Completion, last: string, rank: number): Entry => ({
  completion,
  whole: completion.value.toLowerCase(),
  last: last.toLowerCase(),
  rank,
});
const lastPart = (path: string) => path.slice(path.lastIndexOf('/', path.length - 2) + 1);

const entriesOf = derived((graph: Graph): Entry[] => {
  const callers = new Map(hotspotsOf(graph).map((spot) => [spot.node, spot.callers]));
  const folders = new Map<string, number>();
  const entries = graph.files.flatMap(({ path, language, test }) => {
    for (let end = path.indexOf('/'); language && end > 0; end = path.indexOf('/', end + 1)) {
      const folder = path.slice(0, end + 1);
      folders.set(folder, Math.min(folders.get(folder) ?? TEST_RANK, test ? TEST_RANK : 0.4));
    }
    const symbols = graph.nodesIn(path).flatMap((node) => {
      const { id, name, kind } = graph.symbol(node);
      const nested = kind === 'function' && name.includes('.');
      const rank = (test ? TEST_RANK : 0) + (nested ? NESTED_RANK : 0) + 0.9 / Math.sqrt(1 + (callers.get(node) ?? 0));
      return kind === 'module' ? [] : entry({ kind: 'symbol', value: id, detail: kind }, lastWord(name), rank);
    });
    const rank = test || !language ? TEST_RANK - 1 : 0;
    return [entry({ kind: 'file', value: path, detail: language ?? 'file' }, lastPart(path), rank), ...symbols];
  });
  const packages = [...folders].map(([value, rank]) =>
    entry({ kind: 'package', value, detail: 'folder' }, lastPart(value), rank),
  );
  return [...packages, ...entries];
});

function misfit({ completion, whole, last }: Entry, typed: string): number {
  const at = whole.lastIndexOf(typed);
  // A symbol does not match by its path alone, or one file's name would list everything in it.
  if (at < 0 || (completion.kind === 'symbol' && at + typed.length <= whole.indexOf('#'))) return Infinity;
  if (last === typed || whole === typed) return 0;
  if (last.startsWith(typed) || at === 0) return 1;
  if (last.replace(/^_+/, '').startsWith(typed)) return completion.kind === 'symbol' ? 1.5 : 1;
  return last.includes(typed) ? 2 : 3;
}

/** The folders, files, symbols and refs that hold the typed text, the best fit first. */
export async function complete({ snapshot, checkout }: Repository, text: string, limit: number): Promise<Completion[]> {
  const typed = text.trim().toLowerCase().replaceAll('\\', '/');
  const refs = ((await checkout?.refs()) ?? []).map(({ name, kind }) =>
    entry({ kind: 'ref', value: name, detail: kind }, lastPart(name), { branch: -0.1, remote: 0.5, tag: 0.9 }[kind]),
  );
  const scored: { completion: Completion; score: number }[] = [];
  for (const candidate of [refs, entriesOf(snapshot.graph)].flat()) {
    const score = (typed ? misfit(candidate, typed) : 0) + candidate.rank + candidate.whole.length / 1e4;
    if (score < Infinity) scored.push({ completion: candidate.completion, score });
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, limit)
    .map(({ completion }) => completion);
}

const TRUNKS = ['main', 'master', 'trunk', 'develop'].flatMap((name) => [name, `origin/${name}`]);

/** The branch that others are most likely merged into. */
export async function trunkOf({ checkout }: Repository): Promise<string | undefined> {
  const refs = (await checkout?.refs()) ?? [];
  return TRUNKS.find((trunk) => refs.some(({ name }) => name === trunk));
}
