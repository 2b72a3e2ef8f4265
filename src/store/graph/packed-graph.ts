import { remembered } from '../../model/derive/tables.ts';
import { EVERYTHING, searchKey, Trace } from '../../model/derive/trace.ts';
import type { Shelf } from '../../model/derive/tracing.ts';
import { derived } from '../../model/derived.ts';
import { type Edge, type EdgeVisitor, type Graph, type Listing, type NodeId, RELATIONS } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { Topic } from '../../model/topics.ts';
import { wordAt } from '../../model/words.ts';
import { SYMBOL, USE } from '../format/file-layout.ts';
import { highHash, lowHash } from '../format/name-hash.ts';
import type { PackedFile } from '../format/page.ts';
import { lazy, lazyEach } from '../lazy.ts';
import { partsOf } from './file-parts.ts';
import { digestOf, listingOf } from './listing.ts';
import { edgeAt, kindAt, looseEndAt, nameAt, relationOf, symbolAt } from './rows.ts';
import { SEARCH, searchesFinding } from './searches.ts';
import { openTables } from './tables.ts';
import type { Adjacency } from './use-ends.ts';

const RELATION_BITS = new Map(RELATIONS.map((relation, code) => [relation, 1 << code]));
const hashOf = derived(({ name }: Topic<unknown>) => lowHash(name));

/** What a graph takes over from the version before. The listing must be that of its own files. */
export interface Inheritance {
  listing?: Listing;
  shelf?: Shelf;
}

/**
 * The graph of these files, which are sorted by path. A use whose target is in none of them is left out. Each method tells
 * the trace which files it has read, and for what it has searched them all.
 */
export function packedGraph(packed: readonly PackedFile[], inherited: Inheritance = {}): Graph {
  const files = packed.map(({ record }) => record);
  const { listing = listingOf(files), shelf } = inherited;
  const parts = packed.map(partsOf);
  const tables = openTables(parts);
  const { symbols } = tables;
  const trace = new Trace(files.length);
  const searched = ({ space }: { space: number }, hash: number) => trace.note(searchKey(space, hash));
  const read = (node: NodeId): NodeId => {
    if (trace.isRecording) trace.note(symbols.fileOf(node));
    return node;
  };

  const symbol = lazyEach(symbols.rows, (node) => symbolAt(tables, node, at(files, symbols.fileOf(node)).path));

  function edges({ starts, rows }: Adjacency, node: NodeId): Edge[] {
    const found: Edge[] = [];
    for (let next = wordAt(starts, node), end = wordAt(starts, node + 1); next < end; next++) {
      found.push(edgeAt(tables, wordAt(rows, next)));
    }
    return found;
  }

  function visitEdges({ starts, rows }: Adjacency, others: Int32Array, node: NodeId, visit: EdgeVisitor): void {
    const uses = tables.uses();
    const { receiver } = tables.ends();
    for (let next = wordAt(starts, node), end = wordAt(starts, node + 1); next < end; next++) {
      const row = wordAt(rows, next);
      visit(
        wordAt(others, row),
        relationOf(uses.cell(row, USE.flags)),
        wordAt(receiver, row),
        uses.cell(row, USE.line),
      );
    }
  }

  const searchUsers = (node: NodeId) => searched(SEARCH.users, symbols.cell(read(node), SYMBOL.low));
  function readUsers(node: NodeId): NodeId {
    if (!trace.isRecording) return node;
    searchUsers(node);
    const [{ starts, rows }, { from }] = [tables.incoming(), tables.ends()];
    for (let next = wordAt(starts, node), end = wordAt(starts, node + 1); next < end; next++) {
      read(wordAt(from, wordAt(rows, next)));
    }
    return node;
  }

  const importers = remembered((_, path: string) => {
    const table = tables.importedPaths();
    searched(SEARCH.importers, lowHash(path));
    const rows = tables.importsByPath().rows(lowHash(path));
    return rows.flatMap((row) => {
      const file = table.fileOf(row);
      trace.note(file);
      const imported = at(parts, file).imports[row - table.start(file)];
      return imported?.path === path ? [imported] : [];
    });
  });

  const filesWith = remembered((_, topic: Topic<unknown>) => {
    const [values, hash] = [new Map<string, unknown>(), hashOf(topic)];
    searched(SEARCH.byTopic, hash);
    files.forEach(({ path }, file) => {
      const value = at(parts, file).topic(hash);
      if (value === undefined) return;
      trace.note(file);
      values.set(path, value);
    });
    return values;
  });

  function readFile(path: string): number {
    const file = listing.fileIndex(path);
    if (file >= 0) trace.note(file);
    return file;
  }

  const graph: Graph = {
    files,
    listing,
    tracing: {
      trace,
      shelf,
      listingDigest: () => digestOf(listing),
      stamps: lazy(() => new Uint32Array(parts.map(({ stamp }) => stamp))),
      firstNodes: () => symbols.starts,
      searchesFinding: (file) => searchesFinding(at(parts, file).sections),
    },
    nodeCount: symbols.rows,
    file: (path) => files[listing.fileIndex(path)],
    fileIndex: (path) => listing.fileIndex(path),
    fileIndexOf: (node) => symbols.fileOf(node),
    node(id) {
      const hash = lowHash(id);
      const node = tables.byId().find(hash, highHash(id));
      if (node >= 0) return read(node);
      searched(SEARCH.byId, hash);
      return undefined;
    },
    symbol: (node) => symbol(read(node)),
    kindOf: (node) => kindAt(tables, read(node)),
    outerOf(node) {
      const outer = symbols.cell(read(node), SYMBOL.outer);
      return outer === 0 ? -1 : symbols.start(symbols.fileOf(node)) + outer - 1;
    },
    hasRelation(node, relation) {
      const has = (wordAt(tables.ends().relations, node) & sure(RELATION_BITS.get(relation))) !== 0;
      if (has) readUsers(node);
      else searchUsers(node);
      return has;
    },
    mayHaveLooseEnds(node) {
      const word = symbols.cell(read(node), SYMBOL.word);
      searched(SEARCH.looseEnds, word);
      return tables.unresolvedByWord().has(word);
    },
    nodesIn: (path) => symbols.rowsOf(readFile(path)),
    named(word) {
      searched(SEARCH.byWord, lowHash(word));
      const nodes = tables.byWord().rows(lowHash(word));
      return nodes.filter((node) => lastWord(nameAt(tables, read(node))) === word);
    },
    edgesTo: (node) => edges(tables.incoming(), readUsers(node)),
    edgesFrom: (node) => edges(tables.outgoing(), read(node)),
    visitEdgesTo: (node, visit) => visitEdges(tables.incoming(), tables.ends().from, readUsers(node), visit),
    visitEdgesFrom: (node, visit) => visitEdges(tables.outgoing(), tables.ends().to, read(node), visit),
    importsOf: (path) => parts[readFile(path)]?.imports ?? [],
    importersOf: (path) => (listing.fileIndex(path) < 0 ? [] : importers(graph, path)),
    visitFileLinks(visit) {
      trace.note(EVERYTHING);
      const { from, to } = tables.ends();
      for (let row = 0; row < to.length; row++) {
        const target = wordAt(to, row);
        if (target >= 0) visit(symbols.fileOf(wordAt(from, row)), symbols.fileOf(target));
      }
      const imports = tables.importedPaths();
      // Imports are found by the hash of a path, which spares decoding them. Only a shared hash needs a second look.
      for (const [hash, targets] of filesByHash(listing)) {
        for (const row of tables.importsByPath().rows(hash)) {
          const file = imports.fileOf(row);
          const path = () => at(at(parts, file).imports, row - imports.start(file)).path;
          visit(file, targets.length === 1 ? at(targets, 0) : listing.fileIndex(path()));
        }
      }
    },
    unresolvedNamed(word, inFile) {
      searched(SEARCH.looseEnds, lowHash(word));
      const all = tables.unresolvedByWord().rows(lowHash(word));
      const rows = inFile ? all.filter((row) => inFile(tables.unresolved().fileOf(row))) : all;
      const ends = rows.map((row) => looseEndAt(tables, row));
      for (const { from } of ends) read(from);
      return ends.filter(({ name }) => name === word);
    },
    unresolvedIn(path) {
      const rows = tables.unresolved().rowsOf(readFile(path));
      return rows.map((row) => looseEndAt(tables, row));
    },
    testCasesIn: (path) => parts[readFile(path)]?.testCases ?? [],
    // The reader of a topic has vouched for the type of its values.
    topicOf: <Value>(topic: Topic<Value>, path: string) =>
      parts[readFile(path)]?.topic(hashOf(topic)) as Value | undefined,
    filesWith: <Value>(topic: Topic<Value>) => filesWith(graph, topic) as ReadonlyMap<string, Value>,
  };
  return graph;
}

const filesByHash = derived(({ files }: Listing) => Map.groupBy(files.keys(), (file) => lowHash(at(files, file).path)));
