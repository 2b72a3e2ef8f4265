import { HOWS, stepsOf } from '../../src/impact/tests/walk/step-table.ts';
import { testsRunning } from '../../src/impact/tests/walk/test-sets.ts';
import { loadOf, nameOf, neighboursOf } from '../../src/impact/tests/walk/vertices.ts';

/** The steps from every symbol and file of a graph, and the tests that run each, as text that two graphs can be compared by. */
export function walkOf(graph) {
  const stepsFrom = stepsOf(graph);
  const isName = (vertex) => vertex >= nameOf(graph, 0) && vertex < loadOf(graph, 0);
  const names = new Map();
  // Which of its namesakes a name's vertex is numbered by depends on who asked first.
  function label(vertex) {
    if (!isName(vertex)) return vertex;
    if (!names.has(vertex)) names.set(vertex, `(${describe(vertex)})`);
    return names.get(vertex);
  }
  const describe = (vertex) =>
    stepsFrom(vertex)
      .map(({ to, how, gate, testCase }) => [label(to), HOWS.indexOf(how), gate, testCase?.name, testCase?.line].join())
      .join(' ');
  const vertices = Array.from({ length: neighboursOf(graph, 0) }, (_, vertex) => vertex).filter((one) => !isName(one));
  return vertices.map((vertex) => `${vertex}: ${describe(vertex)} run by ${[...testsRunning(graph)([vertex])].join()}`);
}
