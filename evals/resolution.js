// How many of a repository's own calls are resolved without guessing.
// Usage: node evals/resolution.js REPO [--clones DIR] [--within REGEX] [--unresolved] [--callers SYMBOL]… [--sample N [--seed S]]
//   REPO          a folder, or a name in graph/pins.json
//   --within      counts only the files whose paths match
//   --unresolved  lists the commonest unresolved names, with some of their lines
//   --callers     lists the uses of a symbol (`path#name`, or its end), and the other lines that spell its name
//   --sample      does the same for N functions and methods, drawn by the seed
import { hash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { lastWord, splitSymbolId, symbolId } from '../src/model/symbol-id.ts';
import { checkOut } from './graph/check-out.js';
import { resolveFolder } from './graph/resolve-folder.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    clones: { type: 'string' },
    within: { type: 'string', default: '' },
    unresolved: { type: 'boolean' },
    callers: { type: 'string', multiple: true, default: [] },
    sample: { type: 'string', default: '0' },
    seed: { type: 'string', default: '1' },
  },
});
if (positionals.length !== 1) throw new Error('Name one repository.');

const { facts, graphs, text, seconds } = await resolveFolder(checkOut(positionals[0], values.clones));
const counted = [...graphs].filter(([path]) => new RegExp(values.within).test(path));
const all = (list) => counted.flatMap(([path, graph]) => graph[list].map((item) => ({ ...item, path })));
const symbols = new Map(
  [...graphs].flatMap(([path, graph]) => graph.symbols.map((symbol) => [symbolId(path, symbol.name), symbol])),
);
const [uses, unresolved] = [all('uses'), all('unresolved')];
const wordOf = (id) => lastWord(splitSymbolId(id).name);
const isCall = ({ relation }) => relation === 'calls' || relation === 'constructs';
const CALLABLE = new Set(['function', 'method', 'class', 'macro']);

/**
 * A call is one name on one line. It is the repository's own if it is resolved, or if it is neither resolved nor known
 * to be outside and a function, method or class of the repository has its name. Many of those are really calls of a
 * library, so the share is a lower bound.
 */
function countCalls() {
  // A construction also calls a constructor, and `with` calls `__enter__`. Neither is a call of its own in the text.
  const written = ({ to, call }) => symbols.get(to).kind !== 'constructor' && (call || !symbols.get(to).implicit);
  const resolved = new Set(
    uses.filter((use) => isCall(use) && written(use)).map(({ path, line, to }) => `${path}:${line} ${wordOf(to)}`),
  );
  const words = new Set(
    [...symbols.values()].filter(({ kind }) => CALLABLE.has(kind)).map(({ name }) => lastWord(name)),
  );
  const open = unresolved
    .filter((use) => isCall(use) && words.has(use.name))
    .map((use) => [`${use.path}:${use.line} ${use.name}`, use]);
  return { resolved: resolved.size, missed: [...new Map(open.filter(([key]) => !resolved.has(key))).values()] };
}

const sourceAt = ({ path, line }) => `${path}:${line}  ${text(path).split('\n')[line - 1].trim().slice(0, 120)}`;

function printUses(id) {
  const word = wordOf(id);
  console.log(`\n${id}`);
  for (const use of uses.filter(({ to }) => to === id))
    console.log(`  ${use.relation}, ${use.confidence}: ${sourceAt(use)}`);
  for (const use of unresolved.filter(({ name }) => name === word)) console.log(`  unresolved: ${sourceAt(use)}`);
  const known = [...uses.filter(({ to }) => wordOf(to) === word), ...unresolved.filter(({ name }) => name === word)];
  const explained = new Set(known.map(({ path, line }) => `${path}:${line}`));
  const others = counted.flatMap(([path]) =>
    text(path)
      .split('\n')
      .flatMap((line, at) =>
        line.includes(word) && line.split(/[^\w$]+/).includes(word) ? { path, line: at + 1 } : [],
      ),
  );
  for (const site of others.filter(({ path, line }) => !explained.has(`${path}:${line}`)).slice(0, 12)) {
    console.log(`  no use: ${sourceAt(site)}`);
  }
}

const { resolved, missed } = countCalls();
const rank = (id) => hash('sha1', values.seed + id);
const drawn = [...symbols]
  .filter(
    ([id, { kind, implicit }]) =>
      /^(function|method)$/.test(kind) && !implicit && !graphs.get(splitSymbolId(id).path).testCases.length,
  )
  .map(([id]) => id)
  .filter((id) => new RegExp(values.within).test(id))
  .sort((a, b) => (rank(a) < rank(b) ? -1 : 1))
  .slice(0, Number(values.sample));
const asked = [...symbols.keys()].filter((id) => values.callers.some((end) => id === end || id.endsWith(`#${end}`)));
for (const id of [...asked, ...drawn]) printUses(id);

const partial = counted.map(([path]) => path).filter((path) => facts.get(path).status !== 'parsed');
if (values.unresolved) {
  const byName = [...Map.groupBy(missed, ({ name }) => name)].sort(([, a], [, b]) => b.length - a.length);
  for (const [name, sites] of byName.slice(0, 30)) {
    console.log(`${name}: ${sites.length}`);
    for (const at of new Set([0, sites.length >> 1, sites.length - 1])) console.log(`  ${sourceAt(sites[at])}`);
  }
  for (const path of partial.slice(0, 20)) console.log(`syntax error: ${path}`);
}
console.log(
  `${positionals[0]}: ${counted.length} files (${partial.length} with syntax errors), ${uses.length} uses. ` +
    `Resolved ${resolved} of ${resolved + missed.length} calls: ${((100 * resolved) / (resolved + missed.length)).toFixed(1)}%. ` +
    `CPU: ${seconds.extract.toFixed(1)} s to extract, ${seconds.resolve.toFixed(1)} s to resolve.`,
);
