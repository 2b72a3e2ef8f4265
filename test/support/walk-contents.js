import { HOWS, stepsOf } from '../../src/impact/tests/walk/step-table.ts';
import { isAllTests, isTestFile } from '../../src/impact/tests/walk/test-cases.ts';
import { testsRunning } from '../../src/impact/tests/walk/test-sets.ts';
import { fileOf, loadOf, nameOf, neighboursOf, ownTestsOf } from '../../src/impact/tests/walk/vertices.ts';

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

/** The test files that run each symbol, found the slow and plain way: every step is taken again until no set grows. */
export function plainTestSets(graph) {
  const [steps, sets] = [new Map(), new Map()];
  const symbols = Array.from({ length: graph.nodeCount }, (_, node) => node);
  const due = new Set(symbols);
  for (const vertex of due) {
    const file = fileOf(graph, vertex);
    const isTest =
      file !== undefined &&
      (isAllTests(graph, file) || (isTestFile(graph, file) && vertex === ownTestsOf(graph, file)));
    sets.set(vertex, new Set(isTest ? [file] : []));
    steps.set(
      vertex,
      stepsOf(graph)(vertex).filter(({ how }) => !how.firstOnly),
    );
    for (const { to, gate = to } of steps.get(vertex)) due.add(to).add(gate);
  }
  for (let growing = true; growing;) {
    growing = false;
    for (const [vertex, set] of sets) {
      const before = set.size;
      for (const { to, gate = to } of steps.get(vertex))
        for (const file of sets.get(to).intersection(sets.get(gate))) set.add(file);
      growing ||= set.size > before;
    }
  }
  return symbols.map((node) => sets.get(node));
}
