import type { NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import { visitNames, visitWords } from '../../model/terms.ts';
import type { Change } from '../change/change.ts';
import type { Column } from './column.ts';

/** Terms by key, each with its spelling. */
export type Spellings = Map<number, string>;

export interface Vocabulary {
  names: Spellings;
  words: Spellings;
}

/** A change in the form that the signals read. */
export interface Query {
  snapshot: Snapshot;
  change: Change;
  /** The changed files that are indexed. */
  seeds: number[];
  isSeed: Uint8Array;
  /** Scales what is summed over the changed files, so that a large change does not outgrow the fitted range. */
  share: number;
  nodes: NodeId[];
  /** The change says where in its files it lies, by a diff or by symbols. */
  detailed: boolean;
  /** On added or removed lines. */
  edited: Vocabulary;
  /** On removed lines only. */
  dropped: Vocabulary;
  /** On added lines only. */
  introduced: Vocabulary;
  context: Vocabulary;
  /** The names of the touched symbols and of their types. */
  touched: Vocabulary;
  title: Vocabulary;
  /** The changed files' own names. */
  stems: Vocabulary;
  column(): Column;
}

/** Bounds the time and memory that a huge diff takes. Each of its files gets an equal part. */
const MOST_LINES = 20_000;
const MOST_NAMES = 4000;

export function vocabularyOf(texts: Iterable<string>): Vocabulary {
  const names: Spellings = new Map();
  const words: Spellings = new Map();
  for (const text of texts) {
    visitNames(text, (key, start, end) => {
      if (names.has(key) || names.size >= MOST_NAMES) return;
      names.set(key, text.slice(start, end));
      visitWords(text, start, end, (word, from, to) => words.set(word, text.slice(from, to).toLowerCase()));
    });
  }
  return { names, words };
}

const combine = (a: Vocabulary, b: Vocabulary, merge: (a: Spellings, b: Spellings) => Spellings): Vocabulary => ({
  names: merge(a.names, b.names),
  words: merge(a.words, b.words),
});
const union = (a: Spellings, b: Spellings): Spellings => new Map([...a, ...b]);
const without = (a: Spellings, b: Spellings): Spellings => new Map([...a].filter(([key]) => !b.has(key)));

const ANONYMOUS_STEM = /^(index|__init__|mod|main|lib)$/;
const TEST_AFFIX = /^tests?[_-]|^Test(?=[A-Z])|[_-](tests?|spec)$|(?<=[a-z0-9])(Tests?|Spec|IT)$/g;

/** What a file is about, by its name: `auth` for `_auth.py`, `test_auth.py`, `auth.spec.ts` and `auth/index.ts`. */
export function stemOf(path: string): string {
  const parts = path.split('/');
  const stem = /^\.?[^.]*/.exec(parts.at(-1) ?? '')?.[0] ?? '';
  const bare = stem.replace(TEST_AFFIX, '');
  return ANONYMOUS_STEM.test(bare) || bare === 'tests' ? (parts.at(-2) ?? bare) : bare;
}

export function queryOf(snapshot: Snapshot, change: Change): Query {
  const { graph } = snapshot;
  const seeds = [...new Set(change.files.map(({ path }) => graph.fileIndex(path)))].filter((file) => file >= 0);
  const isSeed = new Uint8Array(graph.files.length);
  for (const seed of seeds) isSeed[seed] = 1;
  const nodes = [...new Set(change.files.flatMap((file) => file.nodes))];
  const linesEach = Math.ceil(MOST_LINES / Math.max(1, change.files.length));
  const side = (name: 'added' | 'removed' | 'context') =>
    vocabularyOf(change.files.flatMap(({ lines }) => lines?.[name].slice(0, linesEach) ?? []));
  const [added, removed] = [side('added'), side('removed')];
  const symbols = nodes.map((node) => graph.symbol(node)).filter(({ kind }) => kind !== 'module');
  return {
    snapshot,
    change,
    seeds,
    isSeed,
    share: 1 / Math.sqrt(Math.max(1, change.files.length)),
    nodes,
    detailed: change.files.some(({ lines }) => lines !== undefined),
    edited: combine(added, removed, union),
    dropped: combine(removed, added, without),
    introduced: combine(added, removed, without),
    context: side('context'),
    touched: vocabularyOf(symbols.flatMap(({ name }) => [lastWord(name), ownerName(name) ?? ''])),
    title: vocabularyOf([change.title ?? '']),
    stems: vocabularyOf(change.files.map(({ path }) => stemOf(path))),
    column: () => new Float32Array(graph.files.length),
  };
}
