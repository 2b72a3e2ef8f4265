import { derived } from '../../model/derived.ts';
import type { Graph, NodeId } from '../../model/graph.ts';
import { makerGateOf } from './gates.ts';
import { How, LINK_SIZE } from './link.ts';
import { linksOf } from './links.ts';
import { fileOf } from './loading.ts';
import { testCasesOf } from './test-cases.ts';

const [TESTED, UNTESTED] = [1, 2];

/** Whether any test reaches a vertex. Each search stops at the first test, and what it learns is kept. */
function searcher(graph: Graph, isOpen: (member: NodeId) => boolean): (start: number) => boolean {
  const all = linksOf(graph);
  const cases = testCasesOf(graph);
  const verdicts = new Uint8Array(all.vertexCount);
  const isType = (vertex: number) => vertex < graph.nodeCount && ['type', 'interface'].includes(graph.kindOf(vertex));

  return (start) => {
    if (verdicts[start] !== 0) return verdicts[start] === TESTED;
    const via = new Map([[start, -1]]);
    const found = (last: number) => {
      for (let vertex = last; vertex >= 0; vertex = via.get(vertex) ?? -1) verdicts[vertex] = TESTED;
      return true;
    };
    for (const vertex of via.keys()) {
      if (graph.files[fileOf(graph, vertex)]?.test === 'test') return found(vertex);
      for (const links of [all.sure(vertex), all.guesses(vertex) ?? []]) {
        for (let at = 0; at < links.length; at += LINK_SIZE) {
          const [next, how] = [links[at] ?? 0, links[at + 1]];
          if (how === How.annotates && !isType(vertex)) continue;
          if ((how === How.dispatch || how === How.guessed) && !isOpen(vertex)) continue;
          if (verdicts[next] === TESTED || (links[at + 2] !== -1 && cases.isTestFile(fileOf(graph, next))))
            return found(vertex);
          if (verdicts[next] === 0 && !via.has(next)) via.set(next, vertex);
        }
      }
    }
    for (const vertex of via.keys()) verdicts[vertex] = UNTESTED;
    return false;
  };
}

export const isTestedOf = derived((graph: Graph): ((node: NodeId) => boolean) => {
  const isMade = searcher(graph, () => true);
  return searcher(graph, (member) => {
    const gate = makerGateOf(graph)(member);
    return gate < 0 || isMade(gate);
  });
});
