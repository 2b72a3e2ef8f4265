// `go test -exec` runs this in place of a package's test program. Go's counters cannot be cleared, so the program is
// run once for each of its test files. ../../trace.ts has the format that is written.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const { AFTERSHOCK_TRACES: traces, AFTERSHOCK_GO_MODULES: listed } = process.env;
// The probe for Node is in this process too, and what is read here is no test's doing.
Object.assign(process[Symbol.for('aftershock')] ?? {}, { ignoresReads: true });
const modules = Object.entries(JSON.parse(listed)).sort(([a], [b]) => b.length - a.length);
const [program, ...given] = process.argv.slice(2);
const flag = (name) => given.findLast((arg) => arg.startsWith(`-test.${name}=`))?.replace(/^.*?=/, '');
const OUTCOMES = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };
const linesOf = (file) => (existsSync(file) ? readFileSync(file, 'utf8').split('\n') : []);

function ranIn(profile) {
  const ran = {};
  for (const [, name, line] of linesOf(profile).map((text) => /^(.*):(\d+)\.\S+ \d+ [1-9]/.exec(text) ?? [])) {
    const [module, folder] = modules.find(([prefix]) => name?.startsWith(`${prefix}/`)) ?? [];
    if (module) (ran[join(folder, name.slice(module.length))] ??= []).push(Number(line));
  }
  return ran;
}

function readIn(log) {
  let folder = process.cwd();
  return linesOf(log).flatMap((line) => {
    if (line.startsWith('chdir ')) folder = resolve(folder, line.slice(6));
    return line.startsWith('open ') ? resolve(folder, line.slice(5)) : [];
  });
}

function runFile(file, names, subtests) {
  const id = `${process.pid}-${file}`;
  const [profile, log] = ['cover', 'log'].map((kind) => join(traces, '..', `${id}.${kind}`));
  const flags = [
    `-test.run=^(${names.join('|')})$${subtests}`,
    `-test.coverprofile=${profile}`,
    `-test.testlogfile=${log}`,
  ];
  const args = given.filter((arg) => !arg.startsWith('-test.gocoverdir='));
  const from = Date.now();
  const { status, stdout } = spawnSync(program, ['-test.v=true', ...args, ...flags], {
    env: { ...process.env, AFTERSHOCK_PARENT: id },
    stdio: ['inherit', 'pipe', 'inherit'],
    maxBuffer: Infinity,
  });
  process.stdout.write(stdout);
  const results = [...String(stdout).matchAll(/--- (PASS|FAIL|SKIP): ([^\s/]+)/g)];
  const [test, to] = [{ is: 'test', file: resolve(file) }, Date.now()];
  // A run of the tests leaves benchmarks out, so nothing is unknown of them.
  const benchmarks = [...readFileSync(file, 'utf8').matchAll(/^func (Benchmark\S*?)\(/gm)];
  const lines = [
    { is: 'start', at: from },
    ...benchmarks.map(([, name]) => ({ ...test, name, outcome: 'passed' })),
    ...results.map(([, word, name]) => ({
      ...test,
      name,
      outcome: subtests || flag('skip')?.includes('/') ? 'skipped' : OUTCOMES[word],
    })),
    { ...test, from, to, ran: ranIn(profile), read: readIn(log), blind: !existsSync(profile) },
    { is: 'end', at: to },
  ];
  writeFileSync(join(traces, id), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  for (const scratch of [profile, log]) rmSync(scratch, { force: true });
  return status ?? 1;
}

const [, pattern, subtests] = /^([^/]*)(.*)$/s.exec(flag('run') ?? '');
const listing = spawnSync(program, [`-test.list=${pattern || '.'}`], { encoding: 'utf8', maxBuffer: Infinity });
const wanted = new Set(listing.stdout.split(/\r?\n/).filter((line) => /^(Test|Example|Fuzz)\S*$/.test(line)));
const files = readdirSync('.')
  .filter((name) => name.endsWith('_test.go'))
  .map((file) => [
    file,
    [...readFileSync(file, 'utf8').matchAll(/^func ([^\s(]+)\(/gm)]
      .map(([, name]) => name)
      .filter((name) => wanted.has(name)),
  ])
  .filter(([, names]) => names.length > 0);
const found = new Set(files.flatMap(([, names]) => names));

if (found.size === 0 || found.size < wanted.size || flag('bench') || flag('fuzz') || flag('list'))
  process.exitCode = spawnSync(program, given, { stdio: 'inherit' }).status ?? 1;
else process.exitCode = Math.max(...files.map(([file, names]) => runFile(file, names, subtests)));
