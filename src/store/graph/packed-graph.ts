import { type Edge, type EdgeVisitor, type Graph, type NodeId, RELATIONS } from '../../model/graph.ts';
import { at, sure } from '../../model/sure.ts';
import { lastWord } from '../../model/symbol-id.ts';
import type { Topic } from '../../model/topics.ts';
import { SYMBOL, USE } from '../format/file-layout.ts';
import { highHash, lowHash } from '../format/name-hash.ts';
import type { PackedFile } from '../format/page.ts';
import { lazy, lazyEach } from '../lazy.ts';
import type { Adjacency } from './use-ends.ts';
import { edgeAt, kindAt, looseEndAt, nameAt, relationOf, symbolAt } from './rows.ts';
import { wordAt } from './table.ts';
import { openTables } from './tables.ts';

const RELATION_BITS = new Map(RELATIONS.map((relation, code) => [relation, 1 << code]));

/** The graph of these files, which are sorted by path. A use whose target is in none of them is left out. */
export function packedGraph(packed: readonly PackedFile[]): Graph {
  const files = packed.map(({ record }) => record);
  const tables = openTables(packed);
  const { symbols } = tables;
  const positions = lazy(() => new Map(files.map(({ path }, position) => [path, position])));
  const fileIndex = (path: string) => positions().get(path) ?? -1;
  const importers = lazyEach(files.length, (file) => importsNaming(at(files, file).path));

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

  function importsNaming(path: string) {
    const table = tables.importedPaths();
    const rows = tables.importsByPath().rows(lowHash(path));
    return rows.flatMap((row) => {
      const file = table.fileOf(row);
      const imported = tables.imports(file)[row - table.start(file)];
      return imported?.path === path ? [imported] : [];
    });
  }

  function ofFile<Item>(path: string, list: (file: number) => Item[]): Item[] {
    const file = fileIndex(path);
    return file < 0 ? [] : list(file);
  }

  const topicAt = <Value>({ name }: Topic<Value>, file: number) =>
    file < 0 ? undefined : (tables.topicAt(name, file) as Value | undefined);

  return {
    files,
    nodeCount: symbols.rows,
    file: (path) => files[fileIndex(path)],
    fileIndex,
    fileIndexOf: (node) => symbols.fileOf(node),
    node(id) {
      const node = tables.byId().find(lowHash(id), highHash(id));
      return node < 0 ? undefined : node;
    },
    symbol,
    kindOf: (node) => kindAt(tables, node),
    outerOf(node) {
      const outer = symbols.cell(node, SYMBOL.outer);
      return outer === 0 ? -1 : symbols.start(symbols.fileOf(node)) + outer - 1;
    },
    hasRelation: (node, relation) => (wordAt(tables.ends().relations, node) & sure(RELATION_BITS.get(relation))) !== 0,
    mayHaveLooseEnds: (node) => tables.unresolvedByWord().has(symbols.cell(node, SYMBOL.word)),
    nodesIn: (path) => symbols.rowsOf(fileIndex(path)),
    named(word) {
      const nodes = tables.byWord().rows(lowHash(word));
      return nodes.filter((node) => lastWord(nameAt(tables, node)) === word);
    },
    edgesTo: (node) => edges(tables.incoming(), node),
    edgesFrom: (node) => edges(tables.outgoing(), node),
    visitEdgesTo: (node, visit) => visitEdges(tables.incoming(), tables.ends().from, node, visit),
    visitEdgesFrom: (node, visit) => visitEdges(tables.outgoing(), tables.ends().to, node, visit),
    importsOf: (path) => ofFile(path, tables.imports),
    importersOf: (path) => ofFile(path, importers),
    visitFileLinks(visit) {
      const { from, to } = tables.ends();
      for (let row = 0; row < to.length; row++) {
        const target = wordAt(to, row);
        if (target >= 0) visit(symbols.fileOf(wordAt(from, row)), symbols.fileOf(target));
      }
      const imports = tables.importedPaths();
      // Imports are found by the hash of a path, which spares decoding them. Only a shared hash needs a second look.
      const hashes = Map.groupBy(files.keys(), (file) => lowHash(at(files, file).path));
      for (const [hash, targets] of hashes) {
        for (const row of tables.importsByPath().rows(hash)) {
          const file = imports.fileOf(row);
          const path = () => at(tables.imports(file), row - imports.start(file)).path;
          visit(file, targets.length === 1 ? at(targets, 0) : fileIndex(path()));
        }
      }
    },
    unresolvedNamed(word, inFile) {
      const all = tables.unresolvedByWord().rows(lowHash(word));
      const rows = inFile ? all.filter((row) => inFile(tables.unresolved().fileOf(row))) : all;
      return rows.map((row) => looseEndAt(tables, row)).filter(({ name }) => name === word);
    },
    unresolvedIn(path) {
      const rows = tables.unresolved().rowsOf(fileIndex(path));
      return rows.map((row) => looseEndAt(tables, row));
    },
    testCasesIn: (path) => ofFile(path, tables.testCases),
    topicOf: (topic, path) => topicAt(topic, fileIndex(path)),
    filesWith<Value>(topic: Topic<Value>) {
      const values = new Map<string, Value>();
      files.forEach(({ path }, file) => {
        const value = topicAt(topic, file);
        if (value !== undefined) values.set(path, value);
      });
      return values;
    },
  };
}
