// Compares every use in a repository with what its language's compiler says.
// Usage: node evals/compilers.js REPO --go | --typescript PACKAGE [--clones DIR] [--within REGEX] [--verbose]
//   REPO          a folder, or a name in graph/pins.json
//   --go          needs `go` on the path
//   --typescript  the folder of a TypeScript 5 package; later versions have no such interface
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOut } from './graph/check-out.js';
import { compareUses } from './graph/compare-uses.js';
import { resolveFolder } from './graph/resolve-folder.js';
import { typescriptUses } from './graph/typescript-uses.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    clones: { type: 'string' },
    go: { type: 'boolean' },
    typescript: { type: 'string' },
    within: { type: 'string', default: '' },
    verbose: { type: 'boolean' },
  },
});
if (positionals.length !== 1 || !(values.go || values.typescript))
  throw new Error('Name one repository and a compiler.');

const folder = checkOut(positionals[0], values.clones);
const within = new RegExp(values.within);
const project = await resolveFolder(folder);

function goUses() {
  const program = join(import.meta.dirname, 'graph/go-uses.go');
  const output = execFileSync('go', ['run', program, folder], { encoding: 'utf8', maxBuffer: Infinity });
  return output
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

const typed = [...project.graphs.keys()].filter((path) => /\.[cm]?tsx?$/.test(path) && within.test(path));
const rows = values.go ? goUses() : typescriptUses(folder, typed, resolve(values.typescript));
compareUses(
  project,
  rows.filter(([path]) => within.test(path)),
  values.verbose,
);
