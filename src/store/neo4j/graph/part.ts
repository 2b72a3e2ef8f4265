import { Trace } from '../../../model/derive/trace.ts';
import type { Tracing } from '../../../model/derive/tracing.ts';
import { derived } from '../../../model/derived.ts';
import {
  type Edge,
  type FileImport,
  type Graph,
  type GraphSymbol,
  type NodeId,
  RELATIONS,
  type SymbolNotes,
} from '../../../model/graph.ts';
import { at, sure } from '../../../model/sure.ts';
import type { Survey } from '../../../model/survey.ts';
import type { Rows, SymbolRow } from './queries.ts';
import { USE_TYPES } from './shapes.ts';
import { unpackWalkRow } from './walk-rows.ts';

/** The rows at hand, by query and key. */
export type Fetched = Map<keyof Rows, Map<string, object[]>>;

/** Something was asked of a part that only the whole graph can tell. */
export class BeyondPart extends Error {}

export const NO_NOTES: SymbolNotes = { overriddenBy: [], possibleUses: 0, firstPossible: [], unresolved: [] };

const unpacked = derived(({ packed }: Rows['walkRow']) => unpackWalkRow(packed));

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));

/** The symbols in all rows, in the order that the whole graph gives them. */
function symbolsIn(fetched: Fetched): GraphSymbol[] {
  const rows = fetched.values().flatMap((byKey) => byKey.values().flatMap((some) => some as { symbol?: SymbolRow }[]));
  const byId = new Map(rows.flatMap(({ symbol }) => (symbol ? [[symbol.id, symbol] as const] : [])));
  return [...byId.values()]
    .sort((a, b) => compare(a.path, b.path) || a.position - b.position)
    .map(({ position: _, ...symbol }, node) => ({ ...symbol, node }));
}

/** A part lasts for one question, so it has no shelf, and nothing asks how it differs from another. */
const untraced = () => ({ trace: new Trace(0), shelf: undefined }) as Tracing;

/** The graph of the rows at hand. What it is asked for and lacks goes into `missed`. */
export function partOf(fetched: Fetched, missed: Map<keyof Rows, Set<string>>): Survey {
  function rows<Kind extends keyof Rows>(kind: Kind, key: string): Rows[Kind][] {
    const found = fetched.get(kind)?.get(key);
    if (!found) missed.set(kind, (missed.get(kind) ?? new Set<string>()).add(key));
    return (found ?? []) as Rows[Kind][];
  }

  const symbols = symbolsIn(fetched);
  const nodes = new Map(symbols.map(({ id, node }) => [id, node]));
  const nodeOf = ({ symbol }: { symbol: SymbolRow }) => sure(nodes.get(symbol.id));
  const sorted = derived((some: { symbol: SymbolRow }[]) => some.map(nodeOf).sort((a, b) => a - b));
  const nodesOf = (kind: 'named' | 'symbolsIn', key: string) => sorted(rows(kind, key));
  // Few walks ask for all files. Until one does, the files are numbered as far as their symbols are at hand.
  const files = fetched.has('files')
    ? rows('files', '')
        .map(({ file }) => file)
        .sort((a, b) => compare(a.path, b.path))
    : undefined;
  const paths = [...new Set((files ?? symbols).map(({ path }) => path))];
  const positions = new Map(paths.map((path, position) => [path, position]));

  const edges = (side: 'edgesTo' | 'edgesFrom') => (node: NodeId) =>
    rows(side, at(symbols, node).id).flatMap((row) => {
      const [from, to] = side === 'edgesTo' ? [nodeOf(row), node] : [node, nodeOf(row)];
      const relation = at(RELATIONS, USE_TYPES.indexOf(row.type));
      return row.lines.map((line): Edge => ({ from, to, relation, confidence: row.confidence, line }));
    });
  const imports = (side: 'imports' | 'importers') => (own: string) =>
    rows(side, own)
      .toSorted((a, b) => compare(a.path, b.path))
      .flatMap(({ path: other, lines }) => {
        const [importer, path] = side === 'imports' ? [own, other] : [other, own];
        return lines.map((line): FileImport => ({ importer, path, line, names: [] }));
      });

  const members: Partial<Graph> = {
    charted: {
      notesOf(node) {
        const [row] = rows('notes', at(symbols, node).id);
        return row ? (JSON.parse(row.notes) as SymbolNotes) : NO_NOTES;
      },
      walkRow: (key) => rows('walkRow', key).map(unpacked)[0],
    },
    get files() {
      return files ?? rows('files', '').map(({ file }) => file);
    },
    get listing() {
      return graph;
    },
    tracing: untraced(),
    nodeCount: symbols.length,
    file: (path) => rows('file', path)[0]?.file,
    fileIndex: (path) => positions.get(path) ?? -1,
    fileIndexOf: (node) => sure(positions.get(at(symbols, node).path)),
    node: (id) => nodes.get(id) ?? rows('symbol', id).map(nodeOf)[0],
    symbol: (node) => at(symbols, node),
    kindOf: (node) => at(symbols, node).kind,
    nodesIn: (path) => nodesOf('symbolsIn', path),
    named: (word) => nodesOf('named', word),
    edgesTo: edges('edgesTo'),
    edgesFrom: edges('edgesFrom'),
    importsOf: imports('imports'),
    importersOf: imports('importers'),
  };
  const graph: Graph = new Proxy(members as Graph, {
    get(target, member: keyof Graph) {
      if (!(member in target)) throw new BeyondPart(`A part of a graph has no ${member}.`);
      return target[member];
    },
  });
  return {
    graph,
    past: { commitsOf: (path) => rows('commits', path), countOf: (path) => rows('commitCount', path)[0]?.count ?? 0 },
  };
}
