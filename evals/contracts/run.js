// Makes each edit of edits.js, and compares the files in `breaks` with its labels.
//   node evals/contracts/run.js CLONES [--only REGEX] [--commit REF]
// CLONES holds each repository as OWNER+NAME/repo.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findBreaks } from '../../src/impact/breaks/find-breaks.ts';
import { readChange } from '../../src/impact/change/read-change.ts';
import { percent, withClone } from '../mutations/workbench.js';
import { printTable } from '../table.js';
import { APPLICATIONS } from './edits.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, commit: { type: 'string' } },
});

/** Neither right nor wrong: a manual may mention a name, and a migration is where a column is defined. */
const NEUTRAL = /\.md$|\.html-fragment$|\/(migrations|alembic)\//;

function diffOf({ root, git }, { path, from, to, text, moveTo }) {
  const file = join(root, path);
  if (moveTo) renameSync(file, join(root, moveTo));
  else writeFileSync(file, text ?? readFileSync(file, 'utf8').replaceAll(from, to));
  git('add', '--', path, moveTo ?? path);
  const diff = git('diff', '--cached', '-M', '--', path, moveTo ?? path);
  git('restore', '--source=HEAD', '--staged', '--worktree', '--', path, moveTo ?? path);
  return diff;
}

const rows = [];
for (const { repository, commit, edits } of APPLICATIONS) {
  const chosen = Object.entries(edits).filter(([name]) => new RegExp(values.only).test(`${repository} ${name}`));
  if (chosen.length === 0) continue;
  await withClone(
    join(positionals[0], repository.replace('/', '+'), 'repo'),
    values.commit ?? commit,
    async (clone) => {
      const indexed = await clone.open();
      for (const [name, [edit, users]] of chosen) {
        const sites = await findBreaks(indexed.snapshot, await readChange(indexed, { diff: diffOf(clone, edit) }));
        const files = sites.flatMap(({ file, routine }) =>
          routine || file === edit.path || NEUTRAL.test(file) ? [] : file,
        );
        const listed = [...new Set(files)];
        const [missed, wrong] = [
          users.filter((path) => !listed.includes(path)),
          listed.filter((path) => !users.includes(path)),
        ];
        rows.push({ repository, users: users.length, listed: listed.length, right: listed.length - wrong.length });
        for (const path of missed) console.log(`${name}: missed ${path}`);
        for (const path of wrong)
          console.log(`${name}: wrong ${path} (${sites.find(({ file }) => file === path).why})`);
      }
    },
  );
}

function figures(name, some) {
  const sum = (field) => some.reduce((total, row) => total + row[field], 0);
  return [name, some.length, sum('users'), percent(sum('right'), sum('users')), percent(sum('right'), sum('listed'))];
}
printTable(
  'Contract edits',
  ['Repository', 'Edits', 'Files that use them', 'Found, %', 'Right, %'],
  [
    ...[...Map.groupBy(rows, ({ repository }) => repository)].map(([name, some]) => figures(name, some)),
    figures('All', rows),
  ],
);
