import type { Graph } from '../../../model/graph.ts';
import { sure } from '../../../model/sure.ts';
import { HOW } from './how.ts';
import { stepsOf } from './step-table.ts';
import { type Address, addressOf, OWN_TESTS, slotOf, type StepsRow, type StoredStep } from './stored-steps.ts';
import { casesIn, hasOwnTests } from './test-cases.ts';
import { fileOf } from './vertices.ts';

const NAMES = new Map(Object.entries(HOW).map(([name, how]) => [how, name as keyof typeof HOW]));

/** Every step that a walk from a symbol can take, as `stored-steps.ts` reads them. */
export function stepRowsOf(graph: Graph): Map<string, object> {
  const rows = new Map<string, StepsRow>(
    graph.files.map(({ path }, file) => [path, { cases: casesIn(graph, file), steps: {} }]),
  );
  const met = new Map<number, Address>();
  function meet(vertex: number): Address {
    if (!met.has(vertex)) met.set(vertex, addressOf(graph, vertex));
    return sure(met.get(vertex));
  }
  for (let node = 0; node < graph.nodeCount; node++) meet(node);

  const stepsFrom = stepsOf(graph);
  for (const [vertex, address] of met) {
    const steps = stepsFrom(vertex).map(({ to, how, gate, testCase }): StoredStep => {
      const position = testCase ? casesIn(graph, sure(fileOf(graph, to))).indexOf(testCase) : -1;
      return [meet(to), sure(NAMES.get(how)), gate === undefined ? null : meet(gate), position];
    });
    const row = rows.get(address[0]) ?? { cases: [], steps: {} };
    rows.set(address[0], row);
    if (steps.length > 0) row.steps[slotOf(address)] = steps;
  }
  const own = graph.files.flatMap(({ path }, file) => (hasOwnTests(graph, file) ? [[path, true] as const] : []));
  return new Map<string, object>(rows).set(OWN_TESTS, Object.fromEntries(own));
}
