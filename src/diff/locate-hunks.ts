import type { Graph, NodeId } from '../model/graph.ts';
import { comparable, positionsOf, toLines } from './apply-patch.ts';
import type { Hunk, Patch } from './patch.ts';

/** A line that stands in more places than this says nothing of where a hunk belongs. */
const MAX_REPEATS = 3;
const TELLING = /\w{3}/;
/** Lines of one hunk that land further apart than this, beyond its own length, are chance matches. */
const SLACK = 20;

/** The 1-based lines of a text that a hunk's changes are nearest to, going by the lines that they share. */
function linesNear(hunk: Hunk, positions: Map<string, number[]>): number[] {
  const places = hunk.lines.map((line) => {
    const found = TELLING.test(line) ? (positions.get(comparable(line.slice(1))) ?? []) : [];
    return found.length <= MAX_REPEATS ? found : [];
  });
  const votes = places.flat().sort((a, b) => a - b);
  const centre = votes[votes.length >> 1];
  if (centre === undefined) return [];
  const anchors = places.map((found) => found.find((at) => Math.abs(at - centre) <= hunk.lines.length + SLACK));
  let last = anchors.find((at) => at !== undefined) ?? centre;
  return hunk.lines.flatMap((line, offset) => {
    last = anchors[offset] ?? last;
    return line[0] === ' ' ? [] : last + 1;
  });
}

/** The innermost symbols that a patch seems to touch, where it does not fit the indexed text. */
export function locateHunks(graph: Graph, path: string, text: string, patches: readonly Patch[]): NodeId[] {
  const lines = toLines(text);
  const positions = positionsOf(lines);
  const symbols = graph.nodesIn(path).map((node) => graph.symbol(node));
  const innermost = new Int32Array(lines.length + 1).fill(-1);
  for (const { node, line, endLine } of symbols.sort((a, b) => b.endLine - b.line - (a.endLine - a.line))) {
    innermost.fill(node, line, endLine + 1);
  }
  const near = patches.flatMap(({ hunks }) => hunks.flatMap((hunk) => linesNear(hunk, positions)));
  return [...new Set(near.map((line) => innermost[line] ?? -1))].filter((node) => node >= 0).sort((a, b) => a - b);
}
