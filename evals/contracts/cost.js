// The CPU time of a first index with contracts, as a share of that without them. Run `npm run build` first.
//   node evals/contracts/cost.js REPO… [--rounds 3]
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { printTable } from '../table.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '3' } },
});
const [root, scratch] = [join(import.meta.dirname, '../..'), mkdtempSync(join(tmpdir(), 'aftershock-cost-'))];
const READERS = /const CONTRACT_READERS = /;
const REPORT =
  'data:text/javascript,process.on("exit",()=>{const{user,system}=process.cpuUsage();console.log(`cpu ${user+system}`)})';

/** A copy of the built product. With no readers, there is nothing to join either. */
function product(name) {
  for (const part of ['bin', 'dist', 'package.json'])
    cpSync(join(root, part), join(scratch, name, part), { recursive: true });
  symlinkSync(join(root, 'node_modules'), join(scratch, name, 'node_modules'));
  return join(scratch, name);
}

function secondsOf(folder, repository) {
  const env = { PATH: process.env.PATH, AFTERSHOCK_HOME: mkdtempSync(join(scratch, 'home-')) };
  const args = ['--import', REPORT, join(folder, 'bin/aftershock.js'), 'index', repository];
  const output = execFileSync(process.execPath, args, { env, encoding: 'utf8', stdio: 'pipe' });
  return Number(/cpu (\d+)\n$/.exec(output)[1]) / 1e6;
}

try {
  const [whole, bare] = [product('with'), product('without')];
  const chunk = globSync(join(bare, 'dist/**/*.js')).find((path) => READERS.test(readFileSync(path, 'utf8')));
  writeFileSync(chunk, readFileSync(chunk, 'utf8').replace(READERS, '$&[], UNUSED_READERS = '));
  const rows = positionals.map((repository) => {
    const rounds = Array.from({ length: Number(values.rounds) }, () => [
      secondsOf(whole, repository),
      secondsOf(bare, repository),
    ]);
    const [withThem, without] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
    return [basename(repository), withThem.toFixed(2), without.toFixed(2), (withThem / without).toFixed(2)];
  });
  printTable('CPU seconds of a first index, the least of the rounds', ['Repository', 'With', 'Without', 'Ratio'], rows);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
