import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { parse } from 'yaml';
import { cleanEnv, PROJECT, runProgram } from '../support/cli.js';
import { writeFiles } from '../support/scratch.js';

export const action = parse(readFileSync(join(PROJECT, 'action.yml'), 'utf8'));
const step = action.runs.steps.find(({ id }) => id === 'answer');

/** Runs the step of action.yml as a runner does, with its inputs filled in. `next` runs a later step of the job. */
export async function runStep({ inputs = {}, event, cwd, temp, variables }) {
  writeFiles(temp, { event: JSON.stringify(event), output: '', summary: '', path: '' });
  const fill = (text) =>
    text
      .replace('${{ runner.temp }}', temp)
      .replace(/\$\{\{ inputs\.(\S+) \}\}/, (_, name) => inputs[name] ?? action.inputs[name].default ?? '');
  const job = cleanEnv({
    GITHUB_ACTION_PATH: PROJECT,
    GITHUB_REPOSITORY: 'team/shop',
    GITHUB_EVENT_NAME: event.pull_request ? 'pull_request' : 'push',
    GITHUB_EVENT_PATH: join(temp, 'event'),
    GITHUB_OUTPUT: join(temp, 'output'),
    GITHUB_PATH: join(temp, 'path'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary'),
    RUNNER_TEMP: temp,
    ...variables,
  });
  const own = Object.fromEntries(Object.entries(step.env).map(([name, value]) => [name, fill(value)]));
  const result = await runProgram('bash', ['-e', '-c', step.run], { cwd, env: { ...job, ...own } });
  const written = readFileSync(job.GITHUB_OUTPUT, 'utf8').matchAll(/^(\S+)<<(\S+)\n([^]*?)\n\2$/gm);
  const PATH = readFileSync(job.GITHUB_PATH, 'utf8').trim() + delimiter + job.PATH;
  return {
    ...result,
    outputs: Object.fromEntries(written.map(([, name, , value]) => [name, value])),
    summary: readFileSync(job.GITHUB_STEP_SUMMARY, 'utf8'),
    next: (script, env) => runProgram('bash', ['-e', '-c', script], { cwd, env: { ...job, PATH, ...env } }),
  };
}
