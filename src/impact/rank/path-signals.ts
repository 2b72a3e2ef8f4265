import { derived } from '../../model/derived.ts';
import type { Graph, ListedFile, Listing } from '../../model/graph.ts';
import { folderOf } from '../../model/folder-of.ts';
import { sure } from '../../model/sure.ts';
import { type Probe, raise } from '../../search/column.ts';
import { stemOf } from '../../languages/stems.ts';
import { vocabularyOf } from '../../search/vocabulary.ts';
import type { Clues } from './clues.ts';

const topicOf = (path: string): string => stemOf(path).toLowerCase().replaceAll(/[-_]/g, '');

const layoutOf = derived(({ files }: Listing) => {
  const all = files.map((_, file) => file);
  const column = (value: (file: ListedFile) => number | boolean) =>
    Float32Array.from(files, (file) => Number(value(file)));
  return {
    byTopic: Map.groupBy(all, (file) => topicOf(sure(files[file]).path)),
    traits: {
      test: column(({ test }) => test === 'test'),
      support: column(({ test }) => test === 'support'),
      foreign: column(({ status }) => status === 'vendored' || status === 'minified'),
    },
  };
});

const sizesOf = derived(({ files }: Graph) => new Float32Array(files.map(({ lines }) => Math.min(1, lines / 3000))));

/** The files with the name of `path`, apart from test affixes and endings; itself too, if it is indexed. */
export const namesakesOf = (listing: Listing, path: string): readonly number[] =>
  layoutOf(listing).byTopic.get(topicOf(path)) ?? [];

/** The first position in the sorted files at or after `path`. */
function positionOf({ files }: Graph, path: string): number {
  let low = 0;
  let high = files.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sure(files[middle]).path < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sharedParts(a: string, b: string): number {
  const parts = new Set(a.split('/').slice(0, -1));
  return b.split('/').filter((part) => parts.has(part)).length;
}

export function pathSignals(clues: Clues) {
  const { graph } = clues.snapshot;
  const { byTopic, traits } = layoutOf(graph.listing);
  const [twin, testTwin, nearby] = [clues.column(), clues.column(), clues.column()];
  const paths = clues.change.files.map(({ path }) => path);

  for (const [topic, changed] of Map.groupBy(paths, topicOf)) {
    const namesakes = (byTopic.get(topic) ?? []).filter((file) => !clues.isSeed[file]);
    for (const path of changed.slice(0, Math.ceil(5000 / (namesakes.length + 1)))) {
      // Of several namesakes, the one in the most alike folder is the twin.
      const weights = namesakes.map((file) => 4 ** sharedParts(path, sure(graph.files[file]).path));
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      const isTest = graph.file(path)?.test === 'test';
      namesakes.forEach((file, at) => {
        raise(isTest === (graph.files[file]?.test === 'test') ? twin : testTwin, file, sure(weights[at]) / total);
      });
    }
  }

  const ancestors = new Set<string>();
  for (const folder of new Set(paths.map(folderOf))) {
    for (let above = folder; above !== ''; above = folderOf(above.slice(0, -1))) ancestors.add(above);
  }
  for (const folder of ancestors) {
    const [start, end] = [positionOf(graph, folder), positionOf(graph, `${folder}\uffff`)];
    for (let file = start; file < end; file++) raise(nearby, file, 1 / (end - start));
  }

  return { ...traits, size: sizesOf(graph), twin, testTwin, nearby };
}

export function pathProbes({ snapshot, edited, touched }: Clues) {
  /** The share of the words of the file's name that the changed code has. */
  const namedInEdit: Probe = (file) => {
    if (edited.words.size + touched.words.size === 0) return 0;
    const words = [...vocabularyOf([stemOf(sure(snapshot.graph.files[file]).path)]).words.keys()];
    return words.filter((key) => edited.words.has(key) || touched.words.has(key)).length / Math.max(1, words.length);
  };
  return { namedInEdit };
}
