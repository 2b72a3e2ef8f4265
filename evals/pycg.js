// Scores the graph on the micro-benchmark of PyCG (Vitalis Salis and others, Apache 2.0), whose authors wrote down
// every call in 119 small programs. Usage: node evals/pycg.js [--clones DIR] [--verbose]
import { globSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { calleesOf, callersOf } from '../src/impact/graph/callers.ts';
import { createCatalog } from '../src/indexer/catalog.ts';
import { MODULE } from '../src/model/graph.ts';
import { ownerName } from '../src/model/symbol-id.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { openStore } from '../src/store/open-store.ts';
import { checkOut } from './graph/check-out.js';

const { values } = parseArgs({ options: { clones: { type: 'string' }, verbose: { type: 'boolean' } } });
const snippets = join(checkOut('vitsalis/PyCG', values.clones), 'micro-benchmark/snippets');
const home = mkdtempSync(join(tmpdir(), 'aftershock-pycg-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const settings = readSettings({ AFTERSHOCK_HOME: home });
const store = await openStore(settings);
const catalog = createCatalog({ settings, store, role: 'indexer', lifetime: 'command' });
await catalog.index({ source: snippets, name: 'pycg' });
const { graph } = (await catalog.open('pycg')).snapshot;

const isFunction = (node) => /^(function|method|constructor)$/.test(graph.kindOf(node));

/** The symbols of one program, by the benchmark's names for them. */
function symbolsOf(folder) {
  const paths = graph.files.map(({ path }) => path).filter((path) => path.includes(`${folder}/`));
  const named = paths.flatMap((path) => {
    const module = path
      .split(`${folder}/`)[1]
      .replace(/(^|\/)__init__\.py$|\.py$/, '')
      .replaceAll('/', '.');
    const nameOf = ({ name }) => [module, name].filter((part) => part && part !== MODULE).join('.');
    return graph.nodesIn(path).map((node) => [nameOf(graph.symbol(node)), node]);
  });
  return new Map(named);
}

/**
 * Only calls of the program's own named functions count. A call inside a lambda belongs to the function around it, as
 * in the graph, and a decorator is called by the code around what it decorates, as in the benchmark.
 */
function score(folder) {
  const symbols = symbolsOf(folder);
  const names = new Map([...symbols].map(([name, node]) => [node, name]));
  const listed = Object.entries(JSON.parse(readFileSync(join(snippets, folder, 'callgraph.json'), 'utf8')));
  const truth = new Set(
    listed.flatMap(([caller, callees]) =>
      callees
        .filter((callee) => symbols.has(callee) && isFunction(symbols.get(callee)))
        .map((callee) => `${caller.replace(/\.<lambda\d+>/g, '')} ${callee}`),
    ),
  );
  const ours = new Set(
    [...symbols].flatMap(([caller, node]) =>
      calleesOf(graph, node)
        .filter(({ to, relation }) => isFunction(to) && (relation === 'calls' || relation === 'decorates'))
        .map(({ to, relation }) => `${relation === 'decorates' ? ownerName(caller) : caller} ${names.get(to)}`),
    ),
  );
  const [missed, invented] = [[...truth.difference(ours)], [...ours.difference(truth)]];
  const unseen = missed.filter((call) => callersOf(graph, symbols.get(call.split(' ')[1])).length === 0);
  if (values.verbose && missed.length + invented.length > 0) console.error(folder, { missed, invented, unseen });
  return [truth.size, truth.size - missed.length, missed.length - unseen.length, unseen.length, invented.length];
}

const folders = globSync('*/*/callgraph.json', { cwd: snippets })
  .map((path) => dirname(path).replaceAll('\\', '/'))
  .sort();
const scores = folders.map((folder) => ({ group: dirname(folder), counts: score(folder) }));
const total = (rows) => rows[0].counts.map((_, at) => rows.reduce((sum, { counts }) => sum + counts[at], 0));
console.log(
  '| Group | Calls | Found | Missed, but another use of the function is listed | Missed, with no use listed | False |',
);
console.log('| --- | --- | --- | --- | --- | --- |');
for (const [group, rows] of [...Map.groupBy(scores, (row) => row.group), ['All', scores]]) {
  console.log(`| ${[group, ...total(rows)].join(' | ')} |`);
}
await store.close();
