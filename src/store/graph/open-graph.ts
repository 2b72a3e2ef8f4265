import { additionsOf } from '../../contracts/additions.ts';
import { kept } from '../../model/derive/kept.ts';
import type { Graph } from '../../model/graph.ts';
import { at } from '../../model/sure.ts';
import { SECTION, USE } from '../format/file-layout.ts';
import { packFile } from '../format/pack-file.ts';
import type { PackedFile } from '../format/page.ts';
import { joinSections, jsonSection, Sections } from '../format/sections.ts';
import { listingOf } from './listing.ts';
import { type Inheritance, packedGraph } from './packed-graph.ts';

/** The sections to which additions are appended. */
const WORDS = [SECTION.symbols, SECTION.targets, SECTION.uses, SECTION.topicNames];

/** A packed file with further symbols, uses and topics after its own. */
function extended(file: Uint8Array, additions: Uint8Array): Uint8Array {
  const [old, more] = [new Sections(file), new Sections(additions)];
  const sections: ArrayBufferView[] = Array.from({ length: old.count }, (_, section) => old.bytes(section));
  for (const section of WORDS) {
    const [first, second] = [old.words(section), more.words(section)];
    const both = new Uint32Array(first.length + second.length);
    both.set(first);
    both.set(second, first.length);
    const targets = old.words(SECTION.targets).length / 2;
    for (let row = 0; section === SECTION.uses && row < second.length; row += USE.width) {
      both[first.length + row + USE.to] = at(second, row + USE.to) + targets;
    }
    sections[section] = both;
  }
  if (more.lengthOf(SECTION.symbols) > 0) {
    sections[SECTION.names] = jsonSection([old, more].flatMap((part) => part.json<string[]>(SECTION.names)));
  }
  for (let section: number = SECTION.topics; section < more.count; section++) sections.push(more.bytes(section));
  return joinSections(sections);
}

const NOTHING = { unresolved: [], imports: [], testCases: [] };

const packedAdditionsOf = kept('contracts', (graph) => {
  const namesIn = (path: string) => graph.nodesIn(path).map((node) => graph.symbol(node).name);
  return new Map(
    [...additionsOf(graph)].map(([path, more]) => [path, packFile(path, { ...NOTHING, ...more }, namesIn(path))]),
  );
});

/** What each stored file last became, so that what has been decoded of that lasts too. */
const lastExtended = new WeakMap<PackedFile, { additions: Uint8Array; file: PackedFile }>();

/** The graph of the stored files, with the nodes and edges of their contracts. */
export function openGraph(stored: readonly PackedFile[], inherited: Inheritance = {}): Graph {
  const { listing = listingOf(stored.map(({ record }) => record)), shelf } = inherited;
  const files = [...stored];
  for (const [path, additions] of packedAdditionsOf(packedGraph(stored, { listing, shelf }))) {
    const file = at(stored, listing.fileIndex(path));
    let last = lastExtended.get(file);
    if (!last || (last.additions !== additions && Buffer.compare(last.additions, additions) !== 0)) {
      last = { additions, file: { record: file.record, graph: extended(file.graph, additions) } };
      lastExtended.set(file, last);
    }
    files[listing.fileIndex(path)] = last.file;
  }
  return packedGraph(files, { listing, shelf });
}
