// Removes, renames or adds a required parameter to functions of a TypeScript repository, one at a time, and compares
// the uses that no longer fit with the errors that tsc newly reports. The index is tried before and after each change.
//   node evals/breaks/run.js REPO [--commit REF] [--project tsconfig.json] [--modules DIR] [--count 20] [--seed 1]
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { percent, shuffled, withClone } from '../mutations/workbench.js';
import { EDITS } from './edits.js';

const TSC = join(import.meta.dirname, '../../node_modules/typescript/bin/tsc');
const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    commit: text('HEAD'),
    project: text('tsconfig.json'),
    modules: { type: 'string' },
    count: text('20'),
    seed: text('1'),
  },
});

function tsc({ root, scratch }, ...args) {
  const options = [
    '-p',
    values.project,
    '--noEmit',
    '--pretty',
    'false',
    '--incremental',
    '--tsBuildInfoFile',
    join(scratch, 'build'),
  ];
  return spawnSync(process.execPath, [TSC, ...options, ...args], { cwd: root, encoding: 'utf8', maxBuffer: 1 << 28 })
    .stdout;
}

/** By `path:line`. */
const errorsOf = (clone) =>
  new Map(
    Array.from(tsc(clone).matchAll(/^(.+?)\((\d+),\d+\): error (.*)/gm), ([, path, line, message]) => [
      `${path}:${line}`,
      message,
    ]),
  );

/** tsc's codes for an import of a name that is not there, and for a callback that has lost the type of its callee. */
const LOST_IMPORT = /^TS(?:2305|2724|2459|2614):/;
const FOLLOWS = /^TS7006:/;

/** tsc reports a lost import and is silent on the uses behind it. With that name taken out of the import, it tells them. */
function errorsBehindImports(clone, word, known) {
  const errors = errorsOf(clone);
  for (let fresh = [...errors]; ;) {
    const imports = fresh.filter(([place, message]) => LOST_IMPORT.test(message) && !known.has(place));
    if (imports.length === 0) return errors;
    for (const [place] of imports) {
      const [, path, line] = /(.*):(\d+)$/.exec(place);
      const lines = readFileSync(join(clone.root, path), 'utf8').split('\n');
      const text = lines[line - 1].replace(new RegExp(String.raw`\b${word}\b(?: as \w+)?,?`), '');
      writeFileSync(join(clone.root, path), lines.with(line - 1, text).join('\n'));
    }
    fresh = [...errorsOf(clone)].filter(([place]) => !errors.has(place));
    for (const [place, message] of fresh) errors.set(place, message);
  }
}

await withClone(positionals[0], values.commit, async (clone) => {
  const before = await clone.open();
  if (values.modules) symlinkSync(resolve(values.modules), join(clone.root, 'node_modules'));
  const checked = new Set(tsc(clone, '--listFilesOnly').replaceAll(`${clone.root}/`, '').split('\n'));
  const known = errorsOf(clone);
  const { graph } = before.snapshot;
  // Sampled with no look at their uses, so that a symbol whose uses the graph misses can be drawn.
  const symbols = graph.files
    .filter(({ path, test }) => checked.has(path) && !test)
    .flatMap(({ path }) => graph.nodesIn(path).map((node) => graph.symbol(node)))
    .filter(
      ({ kind, name, exported }) => exported && (kind === 'method' || (kind === 'function' && !name.includes('.'))),
    );

  const totals = { changes: 0, identical: 0, agreed: 0, errors: 0, listed: 0, sameEitherSide: 0 };
  for (const symbol of shuffled(symbols, values.seed, ({ id }) => id)) {
    if (totals.changes === Number(values.count)) break;
    const [kind, edit] = Object.entries(EDITS)[totals.changes % Object.keys(EDITS).length];
    const file = join(clone.root, symbol.path);
    const original = readFileSync(file, 'utf8');
    const edited = edit(original.split('\n'), symbol)?.join('\n');
    if (edited === undefined) continue;
    writeFileSync(file, edited);
    const diff = clone.git('diff');
    const [early, late] = [await answerImpact(before, { diff }), await answerImpact(await clone.open(), { diff })].map(
      ({ answer }) =>
        answer.breaks
          .filter(({ misfit, file: path }) => misfit && checked.has(path))
          .map(({ file: path, line }) => `${path}:${line}`),
    );
    const found = [...errorsBehindImports(clone, symbol.name, known)].filter(([place]) => !known.has(place));
    const errors = new Map(found.filter(([place, message]) => !FOLLOWS.test(message) || early.includes(place)));
    clone.git('checkout', '-q', '--', '.');
    // An error of syntax means that the edit was unsound, and no finding on either side that the symbol is unused.
    if ([...errors.values()].some((message) => /^TS1\d{3}:/.test(message)) || errors.size + early.length === 0)
      continue;

    const listed = new Set(early);
    const onlyTsc = [...errors].filter(([place]) => !listed.has(place));
    const onlyOurs = [...listed].filter((place) => !errors.has(place));
    const sameEitherSide = early.toSorted().join() === late.toSorted().join();
    totals.changes += 1;
    totals.errors += errors.size;
    totals.listed += listed.size;
    totals.agreed += errors.size - onlyTsc.length;
    totals.identical += Number(onlyTsc.length + onlyOurs.length === 0);
    totals.sameEitherSide += Number(sameEitherSide);
    console.log(
      `${kind} ${symbol.id}: tsc ${errors.size}, breaks ${listed.size}${sameEitherSide ? '' : `, but ${late.length} with the index after`}`,
    );
    for (const [place, message] of onlyTsc) console.log(`  only tsc: ${place} ${message.slice(0, 110)}`);
    const texts = await before.snapshot.texts(onlyOurs.map((place) => place.replace(/:\d+$/, '')));
    for (const place of onlyOurs) {
      const [, path, line] = /(.*):(\d+)$/.exec(place);
      console.log(`  only breaks: ${place} ${texts.get(path).split('\n')[line - 1].trim().slice(0, 80)}`);
    }
  }
  console.log(
    `${totals.changes} changes, ${totals.identical} with exactly tsc's lines, ${totals.sameEitherSide} the same from either index. ` +
      `${totals.agreed} of tsc's ${totals.errors} lines listed (${percent(totals.agreed, totals.errors)}%), among ${totals.listed}.`,
  );
});
