import { posix } from 'node:path';
import { type Confidence, type Graph, MODULE, type NodeId, type Relation } from '../../model/graph.ts';
import { lastWord, ownerName } from '../../model/symbol-id.ts';
import { callersOf, isUse } from '../../impact/graph/callers.ts';
import { hierarchyOf } from '../../impact/graph/hierarchy.ts';

/** Graphify's relations. Each but the first two runs from what depends to what it depends on. */
export const LINK_RELATIONS = [
  'contains',
  'method',
  'calls',
  'imports',
  'imports_from',
  're_exports',
  'inherits',
  'implements',
  'references',
  'uses',
] as const;
export type LinkRelation = (typeof LINK_RELATIONS)[number];

/** An edge in Graphify's words. `line` is in the source's file. */
export interface GraphifyLink {
  source: NodeId;
  target: NodeId;
  relation: LinkRelation;
  confidence: 'EXTRACTED' | 'INFERRED' | 'AMBIGUOUS';
  line: number;
}

const RELATION_NAMES: Record<Relation, LinkRelation> = {
  calls: 'calls',
  constructs: 'calls',
  renders: 'calls',
  decorates: 'calls',
  inherits: 'inherits',
  overrides: 'implements',
  defines: 'implements',
  annotates: 'references',
  references: 'references',
  reads: 'uses',
  fixture: 'uses',
  patches: 'uses',
  requests: 'calls',
  loads: 'uses',
  names: 'uses',
};
const CONFIDENCE_NAMES: Record<Confidence, GraphifyLink['confidence']> = {
  exact: 'EXTRACTED',
  typed: 'EXTRACTED',
  dispatch: 'INFERRED',
  guessed: 'AMBIGUOUS',
};

/** `client.py`, `Client`, `.send()` or `get()`. */
export function labelOf(graph: Graph, node: NodeId): string {
  const { name, path, kind } = graph.symbol(node);
  if (name === MODULE) return posix.basename(path);
  const isMember = ownerName(name) !== undefined && ['method', 'constructor', 'property', 'field'].includes(kind);
  return `${isMember ? '.' : ''}${lastWord(name)}${['function', 'method', 'constructor'].includes(kind) ? '()' : ''}`;
}

/** The links from import lines: to each file, and to each symbol taken from it. */
export function importLinks(graph: Graph): GraphifyLink[] {
  return graph.files.flatMap(({ path }) =>
    graph.importsOf(path).flatMap((record): GraphifyLink[] => {
      const [[source], [file]] = [graph.nodesIn(path), graph.nodesIn(record.path)];
      if (source === undefined || file === undefined) return [];
      const link = (target: NodeId, relation: LinkRelation, line: number): GraphifyLink => ({
        source,
        target,
        relation,
        confidence: 'EXTRACTED',
        line,
      });
      const named = record.names.flatMap(({ to, line }) => {
        const target = to === undefined ? undefined : graph.node(to);
        return target === undefined || target === file
          ? []
          : link(target, record.reExport ? 're_exports' : 'imports', line);
      });
      return [link(file, record.reExport ? 're_exports' : 'imports_from', record.line), ...named];
    }),
  );
}

/** The links from the symbols that depend on this one, the surest first. */
export function useLinks(graph: Graph, target: NodeId): GraphifyLink[] {
  const edges = [...callersOf(graph, target), ...graph.edgesTo(target).filter(({ relation }) => !isUse(relation))];
  return edges.map(({ from, relation, confidence, line }) => {
    const implemented =
      relation === 'inherits' && graph.kindOf(target) === 'interface' && graph.kindOf(from) !== 'interface';
    return {
      source: from,
      target,
      relation: implemented ? 'implements' : RELATION_NAMES[relation],
      confidence: CONFIDENCE_NAMES[confidence],
      line,
    };
  });
}

/** The link from the type or file that holds this symbol. */
export function holderLink(graph: Graph, target: NodeId): GraphifyLink[] {
  const { path, line, kind } = graph.symbol(target);
  const source = hierarchyOf(graph).ownerOf(target) ?? graph.nodesIn(path)[0];
  if (source === undefined || source === target) return [];
  const isMethod = graph.kindOf(source) !== 'module' && ['method', 'constructor', 'property'].includes(kind);
  return [{ source, target, relation: isMethod ? 'method' : 'contains', confidence: 'EXTRACTED', line }];
}

/** One link for each ordered pair of symbols, since the format is no multigraph. A call wins over a mention. */
export function allLinks(graph: Graph): GraphifyLink[] {
  const nodes = [...Array(graph.nodeCount).keys()];
  const rank = ({ relation }: GraphifyLink) => LINK_RELATIONS.indexOf(relation);
  const best = new Map<number, GraphifyLink>();
  for (const link of [
    ...nodes.flatMap((node) => [...holderLink(graph, node), ...useLinks(graph, node)]),
    ...importLinks(graph),
  ]) {
    const pair = link.source * graph.nodeCount + link.target;
    const known = best.get(pair);
    if (link.source !== link.target && (!known || rank(link) < rank(known))) best.set(pair, link);
  }
  return [...best.values()];
}
