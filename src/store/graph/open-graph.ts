import { type Additions, additionsOf } from '../../contracts/additions.ts';
import { inheritContracts } from '../../contracts/join.ts';
import type { Graph } from '../../model/graph.ts';
import { SECTION, SYMBOL, USE } from '../format/file-layout.ts';
import { packFile } from '../format/pack-file.ts';
import type { PackedFile } from '../format/page.ts';
import { joinSections, jsonSection, Sections } from '../format/sections.ts';
import { packedGraph } from './packed-graph.ts';

/** A packed file with further symbols and uses after its own. */
function extended(file: PackedFile, { symbols, uses }: Additions): PackedFile {
  const old = new Sections(file.graph);
  const names = old.json<string[]>(SECTION.names);
  // The file's own symbols are packed again only so that the new uses can count from them.
  const placeholders = names.map((name) => ({ name, kind: 'variable' as const, line: 0, endLine: 0, exported: false }));
  const empty = { unresolved: [], imports: [], testCases: [] };
  const more = new Sections(packFile(file.record.path, { symbols: [...placeholders, ...symbols], uses, ...empty }));
  const targets = old.words(SECTION.targets).length / 2;
  const shifted = more.words(SECTION.uses).map((word, at) => (at % USE.width === USE.to ? word + targets : word));

  const sections: ArrayBufferView[] = Array.from({ length: old.count }, (_, section) => old.bytes(section));
  const append = (section: number, words: Uint32Array) => {
    const both = new Uint32Array(old.words(section).length + words.length);
    both.set(old.words(section));
    both.set(words, both.length - words.length);
    sections[section] = both;
  };
  append(SECTION.symbols, more.words(SECTION.symbols).subarray(names.length * SYMBOL.width));
  append(SECTION.targets, more.words(SECTION.targets));
  append(SECTION.uses, shifted);
  sections[SECTION.names] = jsonSection([...names, ...symbols.map(({ name }) => name)]);
  return { ...file, graph: joinSections(sections) };
}

/** The graph of the stored files, with the nodes and edges of their contracts. */
export function openGraph(stored: readonly PackedFile[]): { graph: Graph; files: readonly PackedFile[] } {
  const plain = packedGraph(stored);
  const additions = additionsOf(plain);
  if (additions.size === 0) return { graph: plain, files: stored };
  const files = stored.map((file) => {
    const more = additions.get(file.record.path);
    return more ? extended(file, more) : file;
  });
  const graph = packedGraph(files);
  inheritContracts(graph, plain);
  return { graph, files };
}
