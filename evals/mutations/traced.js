// Traces a Python repository's suite once, then asks for the tests of every function that ran.
//   node evals/mutations/traced.js REPO --python PYTHON [--commit REF] [--verbose]
import { parseArgs } from 'node:util';
import { testsReaching } from '../../src/impact/tests/tests-reaching.ts';
import { runSuite } from './pytest.js';
import { percent, withClone } from './workbench.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python3' },
    commit: { type: 'string', default: 'HEAD' },
    verbose: { type: 'boolean' },
  },
});

await withClone(positionals[0], values.commit, async (clone) => {
  const { graph } = (await clone.open()).snapshot;
  const outcome = runSuite(clone, values.python, { trace: true });
  if (!outcome) throw new Error('The suite does not start. Install its dependencies for --python.');
  const suite = Object.keys(outcome.ran);
  const runs = Object.entries(outcome.ran).flatMap(([test, ids]) => ids.map((id) => ({ test, id })));
  const totals = { functions: 0, safe: 0, selected: 0, needed: 0, topThree: 0 };
  for (const [id, wanted] of Map.groupBy(runs, (run) => run.id)) {
    const node = graph.node(id);
    if (node === undefined || graph.file(graph.symbol(node).path).test) continue;
    if (!['function', 'method', 'constructor', 'property'].includes(graph.kindOf(node))) continue;
    const selected = testsReaching(graph, [node]).flatMap(({ path }) => (suite.includes(path) ? path : []));
    const missed = wanted.filter(({ test }) => !selected.includes(test));
    if (values.verbose && missed.length > 0) console.log(id, 'missed', ...missed.map(({ test }) => test));
    totals.functions += 1;
    totals.safe += Number(missed.length === 0);
    totals.selected += selected.length;
    totals.needed += wanted.length;
    totals.topThree += Number(wanted.some(({ test }) => selected.slice(0, 3).includes(test)));
  }
  const { functions, safe, selected, needed, topThree } = totals;
  console.log(
    `${functions} functions, ${suite.length} test files: ${percent(safe, functions)}% safe, ` +
      `${percent(selected, functions * suite.length)}% selected, ${percent(needed, functions * suite.length)}% needed, ` +
      `${percent(topThree, functions)}% with one that runs it among the first three.`,
  );
});
