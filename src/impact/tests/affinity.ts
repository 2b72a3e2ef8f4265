import type { Graph, NodeId } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';

const NOISE = new Set(['test', 'tests', 'spec', 'index', 'init', 'module', 'mod', 'src', 'lib']);
/** A change of more symbols than this is named by its types and files alone, and then by its files. */
const MOST_NAMED = 20;
/** Words that agree this far are one, as `paginator` and `pagination` are. */
const STEM = 6;

function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .flatMap((word) => (NOISE.has(word) ? [] : word.replace(/s$/, '').slice(0, STEM)));
}

/** The words of a file's name, or of its folder's where the name has none, as an `index` has not. */
function subjectOf(path: string): string[] {
  const [name = '', folder = ''] = path.split('/').reverse();
  const words = wordsOf(name.replace(/\.\w+$/, ''));
  return words.length > 0 ? words : wordsOf(folder);
}

/** How much of a test file's name, from 0 to 1, names these symbols or their files. */
export function affinityTo(graph: Graph, nodes: readonly NodeId[]): (testFile: number) => number {
  const subjectAt = (file: number) => subjectOf(at(graph.files, file).path);
  const files = new Set(nodes.map((node) => graph.fileIndexOf(node)));
  const all = nodes.map((node) => graph.symbol(node).name);
  const few = all.length > MOST_NAMED ? all.filter((name) => !name.includes('.')) : all;
  const names = few.length > MOST_NAMED ? [] : few.flatMap(wordsOf);
  const known = new Set([...names, ...[...files].flatMap(subjectAt)]);
  return (testFile) => {
    const words = subjectAt(testFile);
    return words.filter((word) => known.has(word)).length / Math.max(1, words.length);
  };
}
