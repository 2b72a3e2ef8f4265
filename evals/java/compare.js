// Compares the uses of Java methods and fields in the graph with those that javac resolves. Needs a JDK, 17 or later.
// Usage: node evals/java/compare.js REPO [--clones DIR] [--list]    REPO is a folder, or a name in graph/pins.json.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { lastWord, ownerName, splitSymbolId, symbolId } from '../../src/model/symbol-id.ts';
import { checkOut } from '../graph/check-out.js';
import { resolveFolder } from '../graph/resolve-folder.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { clones: { type: 'string' }, list: { type: 'boolean' } },
});
if (positionals.length !== 1) throw new Error('Name one repository.');
const folder = checkOut(positionals[0], values.clones);

const rows = execFileSync('java', [join(import.meta.dirname, 'Uses.java'), folder], {
  encoding: 'utf8',
  maxBuffer: Infinity,
})
  .trim()
  .split('\n')
  .map((row) => row.split('\t'));
const placeOf = (row) => row.slice(0, 3).join('\t');
/** Where javac fails for want of a library, neither side is judged. An anonymous class has no name to compare. */
const blind = new Set(rows.filter(([, , , path, type]) => path === '?' || type === '').map(placeOf));
const judged = (all) => new Set(all.filter((row) => !blind.has(placeOf(row))).map((row) => row.join('\t')));

const { graphs, text } = await resolveFolder(folder);
const symbols = new Map(
  [...graphs].flatMap(([path, graph]) => graph.symbols.map((symbol) => [symbolId(path, symbol.name), symbol])),
);
const truth = judged(rows);
const found = judged(
  [...graphs].flatMap(([path, { uses }]) =>
    uses.flatMap(({ to, line, relation }) => {
      const target = splitSymbolId(to);
      const row = [path, line, lastWord(target.name), target.path, lastWord(ownerName(target.name) ?? '')];
      // An enum constant with a body is a class in the graph, and a field to javac.
      const member = /^(method|field)$/.test(symbols.get(to).kind) || truth.has(row.join('\t'));
      return path.endsWith('.java') && member && relation !== 'overrides' ? [row] : [];
    }),
  ),
);

const differences = { missed: truth.difference(found), false: found.difference(truth) };
for (const [label, uses] of values.list ? Object.entries(differences) : []) {
  for (const [path, line, name, , type] of [...uses].map((use) => use.split('\t'))) {
    console.log(`${label} ${type}.${name}  ${path}:${line}  ${text(path).split('\n')[line - 1].trim().slice(0, 120)}`);
  }
}
const percent = (wrong, all) => (100 * (1 - wrong.size / all.size)).toFixed(1);
console.log(
  `${truth.size} uses by javac. Recall ${percent(differences.missed, truth)}%, precision ${percent(differences.false, found)}%.`,
);
