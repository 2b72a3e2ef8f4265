// Records a suite some commits back, grades the selection with `eval --tests`, and repeats its breaks beside a peer.
//   node evals/recorded.js CHECKOUT [--age 30] [--rounds 1] [--breaks 40] [--peer testmon|vitest] [--repeat 20] [--out DIR [--again]] -- COMMAND…
// CHECKOUT is a clean clone in which COMMAND passes. It is edited and put back. Times are CPU seconds, by GNU time.
// The cost of recording is the least of some rounds, and `--breaks 0` measures only that. DIR gets the recording, and the
// report with each break's failing files. `--again` takes both from there, and only repeats the breaks.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { openCatalog } from '../src/app.ts';
import { breakFunction } from '../src/evals/selection/break-function.ts';
import { failingFiles } from '../src/evals/selection/failing-files.ts';
import { renderSelectionReport } from '../src/evals/selection/report.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { git, printTable, run } from './bench/measure.js';

const text = (value) => ({ type: 'string', default: value });
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    age: text('30'),
    rounds: text('1'),
    breaks: text('40'),
    repeat: text('20'),
    peer: text(),
    out: text(),
    again: { type: 'boolean' },
  },
});
const [cwd, ...command] = positionals;
const age = Number(values.age);
const scratch = mkdtempSync(join(tmpdir(), 'aftershock-recorded-'));
const out = resolve(values.out ?? scratch);
mkdirSync(out, { recursive: true });
const [recording, reportFile] = [join(out, 'recording.json.gz'), join(out, 'report.json')];
const [primed, working] = [join(scratch, 'primed'), join(scratch, 'working')];
const env = { ...process.env, AFTERSHOCK_HOME: join(scratch, 'home'), CI: 'true', NO_COLOR: '1' };
const aftershock = (...args) => [process.execPath, join(import.meta.dirname, '../bin/aftershock.js'), ...args];

function timed(argv, more) {
  const options = { cwd, env: { ...env, ...more }, encoding: 'utf8', maxBuffer: 2 ** 30 };
  const { status, stdout, stderr } = spawnSync('time', ['--format=\n%U %S', ...argv], options);
  const [user, system] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return { status, cpu: user + system, output: stripVTControlCharacters(stdout + stderr) };
}

function passing(argv, more) {
  const { status, cpu, output } = timed(argv, more);
  if (status !== 0) throw new Error(`${argv.join(' ')} failed with nothing broken:\n${output.slice(-3000)}`);
  return cpu;
}

/** Each peer gets its best case: it knows the newest commit, and does not update what it knows while it runs. */
const PEERS = {
  testmon() {
    mkdirSync(primed);
    const seconds = passing([...command, '--testmon'], { TESTMON_DATAFILE: join(primed, 'data') });
    console.log(`pytest-testmon collected its data in ${seconds.toFixed(1)} s.`);
    return () => {
      rmSync(working, { recursive: true, force: true });
      cpSync(primed, working, { recursive: true });
      const result = timed([...command, '--testmon-nocollect'], { TESTMON_DATAFILE: join(working, 'data') });
      // pytest's status when no test is left to run.
      return { ...result, status: result.status === 5 ? 0 : result.status };
    };
  },
  vitest: () => () => timed([...command, '--changed']),
};

function recordEarlier() {
  const head = git(cwd, 'rev-parse', 'HEAD');
  git(cwd, 'checkout', '-q', `HEAD~${age}`);
  try {
    passing(aftershock('index'));
    // The first run fills the runner's own caches.
    passing(command);
    let [plain, recorded] = [Infinity, Infinity];
    for (let round = 0; round < Number(values.rounds); round++) {
      plain = Math.min(plain, passing(command));
      recorded = Math.min(recorded, passing(aftershock('record', '--out', recording, '--', ...command)));
    }
    const row = {
      'Plain run': plain,
      Recorded: recorded,
      Ratio: recorded / plain,
      kB: statSync(recording).size / 1000,
    };
    printTable(`Recording, ${age} commits before ${head}`, [row]);
  } finally {
    git(cwd, 'checkout', '-q', head);
  }
}

async function repeat(trials, selectors) {
  const parts = await openCatalog(readSettings(env), { role: 'indexer', lifetime: 'command' });
  const { manifest } = await parts.catalog.index({ source: cwd });
  const { graph } = (await parts.catalog.open(manifest.name)).snapshot;
  await parts.close();
  const rows = Object.keys(selectors).map((Run) => ({ Run, 'CPU seconds': 0, 'Passed wrongly': 0, 'Files missed': 0 }));
  for (const { symbol: id, suiteFailed, failing } of trials) {
    const symbol = graph.symbol(graph.node(id));
    const file = join(cwd, symbol.path);
    const original = readFileSync(file, 'utf8');
    writeFileSync(file, (await breakFunction(symbol, graph.file(symbol.path).language, original)).text);
    for (const row of rows) {
      const { status, cpu, output } = selectors[row.Run]();
      row['CPU seconds'] += cpu / trials.length;
      row['Passed wrongly'] += Number(suiteFailed && status === 0);
      row['Files missed'] += failing.length - (status === 0 ? 0 : failingFiles(output, failing).length);
    }
    writeFileSync(file, original);
  }
  const whole = { Run: 'Whole suite, unbroken', 'CPU seconds': (passing(command) + passing(command)) / 2 };
  const files = trials.flatMap(({ failing }) => failing).length;
  printTable(`${trials.length} breaks, with ${files} failing files`, [...rows, whole]);
}

function gradeBreaks() {
  const grade = aftershock('eval', '--tests', '--json', '--sample', values.breaks, '--', ...command);
  const { stdout } = run(grade, { cwd, env, stdio: ['ignore', 'pipe', 'inherit'] });
  writeFileSync(reportFile, stdout);
  console.log(`\n${renderSelectionReport(JSON.parse(stdout))}`);
}

try {
  if (git(cwd, 'status', '--porcelain')) throw new Error(`${cwd} has uncommitted changes.`);
  if (values.again) passing(aftershock('record', '--import', recording));
  else recordEarlier();
  if (!values.again && Number(values.breaks) > 0) gradeBreaks();
  if (values.peer) {
    await repeat(JSON.parse(readFileSync(reportFile, 'utf8')).trials.slice(0, Number(values.repeat)), {
      Aftershock: () => timed(aftershock('tests', '--', ...command)),
      [values.peer]: PEERS[values.peer](),
    });
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
