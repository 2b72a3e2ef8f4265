import { withoutValues } from '../../contracts/settings/secrets.ts';
import type { NodeId } from '../../model/graph.ts';
import type { Snapshot } from '../../model/repository.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import { stemOf } from '../../languages/stems.ts';
import { type Spellings, type Vocabulary, vocabularyOf } from '../../search/vocabulary.ts';
import type { Change } from '../change/change.ts';
import type { Column } from '../../search/column.ts';

/** A change in the form that the signals read. */
export interface Clues {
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

const combine = (a: Vocabulary, b: Vocabulary, merge: (a: Spellings, b: Spellings) => Spellings): Vocabulary => ({
  names: merge(a.names, b.names),
  words: merge(a.words, b.words),
});
const union = (a: Spellings, b: Spellings): Spellings => new Map([...a, ...b]);
const without = (a: Spellings, b: Spellings): Spellings => new Map([...a].filter(([key]) => !b.has(key)));

export function cluesOf(snapshot: Snapshot, change: Change): Clues {
  const { graph } = snapshot;
  const seeds = [...new Set(change.files.map(({ path }) => graph.fileIndex(path)))].filter((file) => file >= 0);
  const isSeed = new Uint8Array(graph.files.length);
  for (const seed of seeds) isSeed[seed] = 1;
  const nodes = [...new Set(change.files.flatMap((file) => file.nodes))];
  const linesEach = Math.ceil(MOST_LINES / Math.max(1, change.files.length));
  const side = (name: 'added' | 'removed' | 'context') =>
    vocabularyOf(
      change.files.flatMap(({ path, lines }) =>
        lines ? withoutValues(path, lines[name].slice(0, linesEach).join('\n')).split('\n') : [],
      ),
    );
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
