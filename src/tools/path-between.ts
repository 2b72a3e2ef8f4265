import { z } from 'zod';
import { requireSymbol } from '../search/find-symbol.ts';
import { PATH_DEPTH, PATH_VISITS, pathBetween as findPath } from '../navigate/path-between.ts';
import { walk } from '../navigate/walk.ts';
import { CONFIDENCES, type Graph, type NodeId, RELATIONS } from '../model/graph.ts';
import { counted, defineRepositoryTool, limitField, symbolField } from './repository-tool.ts';
import { SymbolRow, symbolRow, UseRow, useRow } from './rows.ts';

const PathStep = SymbolRow.extend({
  relation: z.enum(RELATIONS).optional().describe('The edge between the step before and this one.'),
  confidence: z.enum(CONFIDENCES).optional(),
  useLine: z.int().optional().describe('Where that edge stands, in the file of the symbol that it starts from.'),
  reversed: z.boolean().optional().describe('In a related path: this step uses the one before.'),
});

function nextTo(graph: Graph, node: NodeId, direction: 'callers' | 'callees') {
  const first = Map.groupBy(walk(graph, [node], direction, 1), (step) => step.node).values();
  return [...first].flatMap(([step]) => (step ? useRow(graph, step) : []));
}

export const pathBetween = defineRepositoryTool({
  name: 'path_between',
  description:
    'How two symbols are connected. A calls path is a real call chain, listed caller first; a related path is not a call chain. A miss says why, and gives the symbols next to each end.',
  input: {
    a: symbolField,
    b: symbolField,
    mode: z.enum(['auto', 'calls', 'related']).default('auto').describe('auto tries calls, then related.'),
    depth: z.int().min(1).max(PATH_DEPTH).default(PATH_DEPTH).describe('Most edges in the path.'),
    limit: limitField(20),
  },
  output: {
    found: z.boolean(),
    mode: z.enum(['calls', 'related']).describe('The kind of path found, or the last one sought.'),
    direction: z.enum(['a_to_b', 'b_to_a']).nullable(),
    path: z.array(PathStep),
    note: z.string(),
    reason: z.enum(['depth', 'budget', 'no_connection']).optional().describe('Why none was found.'),
    callees_of_a: z.array(UseRow).optional(),
    callers_of_b: z.array(UseRow).optional(),
    truncated: z.boolean().optional().describe('Whether either of those lists was cut.'),
  },
  survey(input, { graph, root }) {
    const [a, b] = [requireSymbol(graph, input.a, root), requireSymbol(graph, input.b, root)];
    const result = findPath(graph, a, b, input.mode, input.depth);
    if (!result.found) {
      const notes = {
        depth: `No path within ${counted(input.depth, 'step')}; a longer one may exist.`,
        budget: `The search stopped after visiting ${PATH_VISITS} symbols; a path may exist. Try ends that are closer.`,
        no_connection:
          'The graph has no connection of this kind. Code that it cannot see, such as a callback, may still join them.',
      };
      const [callees, callers] = [nextTo(graph, a, 'callees'), nextTo(graph, b, 'callers')];
      return {
        found: false,
        mode: result.mode,
        direction: null,
        path: [],
        note: notes[result.why],
        reason: result.why,
        callees_of_a: callees.slice(0, input.limit),
        callers_of_b: callers.slice(0, input.limit),
        truncated: Math.max(callees.length, callers.length) > input.limit,
      };
    }
    const path = result.nodes.map((node, index) => {
      const edge = result.edges[index - 1];
      const link = edge && { relation: edge.relation, confidence: edge.confidence, useLine: edge.line };
      return { ...symbolRow(graph, node), ...link, ...(edge?.from === node && { reversed: true }) };
    });
    const steps = counted(result.edges.length, 'step');
    const note =
      result.mode === 'calls'
        ? `A call chain of ${steps} from ${path[0]?.id} to ${path.at(-1)?.id}.`
        : `Related in ${steps}, by edges that may run either way. This is not a call chain.`;
    return { found: true, mode: result.mode, direction: result.direction, path, note };
  },
  summarize: ({ note }) => note,
});
