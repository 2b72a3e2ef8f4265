import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';

/** Runs a command to its end, and gives its output. A failure ends the benchmark. */
export function run([program, ...args], options = {}) {
  const result = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 30, ...options });
  if (result.error) throw new Error(`${program} could not be run. Is it installed?`, { cause: result.error });
  if (result.status !== 0) throw new Error(`${[program, ...args].join(' ')} failed:\n${result.stderr}${result.stdout}`);
  return result;
}

export const git = (folder, ...args) =>
  run(['git', '-C', folder, '-c', 'user.name=Author', '-c', 'user.email=author@example.com', ...args]).stdout.trim();

/** By GNU time: CPU seconds of the command and its children, and the peak megabytes of the largest of them. */
export function measure(command, options) {
  const started = performance.now();
  const { stdout, stderr } = run(['time', '--format=\n%U %S %M', ...command], options);
  const wall = (performance.now() - started) / 1000;
  const [user, system, kilobytes] = stderr.trimEnd().split('\n').at(-1).split(' ').map(Number);
  return { wall, cpu: user + system, memory: kilobytes / 1024, stdout };
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.max(Math.ceil(values.length * share) - 1, 0)];

export const medianOf = (samples) =>
  Object.fromEntries(
    ['wall', 'cpu', 'memory'].map((key) => [
      key,
      percentile(
        samples.map((sample) => sample[key]),
        0.5,
      ),
    ]),
  );

/** Makes sure that `path` does not exist, and that the folder above it does. */
export function cleared(path) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

export function printTable(title, rows) {
  const columns = Object.keys(rows[0]);
  const cell = (value) =>
    typeof value === 'number' ? value.toFixed(value >= 20 || Number.isInteger(value) ? 0 : value < 0.1 ? 3 : 2) : value;
  const lines = [
    columns,
    columns.map(() => '---'),
    ...rows.map((row) => columns.map((column) => cell(row[column] ?? ''))),
  ];
  console.log(`\n${title}\n\n${lines.map((line) => `| ${line.join(' | ')} |`).join('\n')}`);
  return rows;
}
