import { findKey } from '../contracts/find-key.ts';
import { AftershockError } from '../model/errors.ts';
import type { Graph, NodeId } from '../model/graph.ts';
import { lastWord, splitSymbolId, symbolId } from '../model/symbol-id.ts';
import { findFile, similarFiles } from './find-file.ts';
import { nearMatches } from './near-matches.ts';

const MOST_CANDIDATES = 20;

/** The innermost symbol that holds this line. */
export function symbolAt(graph: Graph, path: string, line: number): NodeId | undefined {
  let best: { node: NodeId; span: number } | undefined;
  for (const node of graph.nodesIn(path)) {
    const symbol = graph.symbol(node);
    if (symbol.kind === 'contract') continue;
    const span = symbol.endLine - symbol.line;
    if (symbol.line <= line && line <= symbol.endLine && (!best || span <= best.span)) best = { node, span };
  }
  return best?.node;
}

/** `Type::member` and `member()` are how people write `Type.member`. */
const dotted = (name: string) => name.trim().replaceAll('::', '.').replace(/\(\)$/, '');

/** The symbols whose name is `name`, or ends in it. */
function withName(graph: Graph, name: string): NodeId[] {
  const endsIn = (whole: string) => whole === name || whole.endsWith(`.${name}`);
  return graph.named(lastWord(name)).filter((node) => endsIn(graph.symbol(node).name));
}

/** Every symbol that `input` may mean: an id, a bare name, `Type.member` or `path:line`. */
export function findSymbols(graph: Graph, input: string, root?: string): NodeId[] {
  const exact = graph.node(input);
  if (exact !== undefined) return [exact];

  const [, linePath, line] = /^(.+?):(\d+)(?::\d+)?$/.exec(input) ?? [];
  if (linePath !== undefined) {
    const path = findFile(graph, linePath, root);
    const node = path === undefined ? undefined : symbolAt(graph, path, Number(line));
    return node === undefined ? [] : [node];
  }

  const parts = splitSymbolId(input);
  if (!parts.path) {
    const found = withName(graph, dotted(input));
    return found.length > 0 ? found : findKey(graph, input.trim());
  }
  const path = findFile(graph, parts.path, root);
  if (path === undefined) return [];
  const name = dotted(parts.name);
  const node = graph.node(symbolId(path, name));
  return node === undefined ? withName(graph, name).filter((found) => graph.symbol(found).path === path) : [node];
}

export function similarSymbols(graph: Graph, input: string, root?: string): string[] {
  const parts = splitSymbolId(input);
  const name = dotted(parts.name);
  const path = parts.path ? findFile(graph, parts.path, root) : undefined;
  const spellings = (node: NodeId) => {
    const whole = graph.symbol(node).name;
    return whole.includes('.') ? [whole, lastWord(whole)] : [whole];
  };
  const inFile = path === undefined ? [] : nearMatches(name, graph.nodesIn(path), spellings);
  const namesakes = [...withName(graph, name), ...graph.named(lastWord(name))];
  const sure = [...inFile, ...namesakes];
  const nodes = sure.length > 0 ? sure : nearMatches(name, Array(graph.nodeCount).keys(), spellings);
  return [...new Set(nodes)].slice(0, 5).map((node) => graph.symbol(node).id);
}

function unknownSymbol(graph: Graph, input: string, root?: string): AftershockError {
  const given = splitSymbolId(input).path || /^(.+?):\d+/.exec(input)?.[1] || input;
  const path = findFile(graph, given, root);
  const file = path === undefined ? undefined : graph.file(path);
  const blind = file && file.status !== 'parsed' ? ` ${file.path} is not wholly in the graph (${file.status}).` : '';
  const suggestions = similarSymbols(graph, input, root);
  if (suggestions.length === 0 && path !== undefined) {
    suggestions.push(
      ...graph
        .nodesIn(path)
        .slice(0, 5)
        .map((node) => graph.symbol(node).id),
    );
  } else if (suggestions.length === 0 && given !== input) {
    suggestions.push(...similarFiles(graph, given));
  }
  return new AftershockError(
    'unknown_symbol',
    `The index has no symbol ${JSON.stringify(input)}.${blind} Give path#name, Type.member, a name or path:line.`,
    { suggestions },
  );
}

/** The one symbol that `input` means, or `unknown_symbol` or `ambiguous_symbol` with suggestions. */
export function requireSymbol(graph: Graph, input: string, root?: string): NodeId {
  const found = findSymbols(graph, input, root);
  // A declaration and its definition are one symbol to the person asking.
  const declarations = new Set(
    found.length > 1
      ? found.flatMap((node) => graph.edgesFrom(node).flatMap((edge) => (edge.relation === 'defines' ? edge.to : [])))
      : [],
  );
  const [first, ...others] = found.filter((node) => !declarations.has(node));
  if (first === undefined) throw unknownSymbol(graph, input, root);
  if (others.length === 0) return first;
  throw new AftershockError(
    'ambiguous_symbol',
    `${others.length + 1} symbols are named ${JSON.stringify(input)}. Give one as path#name.`,
    { suggestions: [first, ...others].slice(0, MOST_CANDIDATES).map((node) => graph.symbol(node).id) },
  );
}
