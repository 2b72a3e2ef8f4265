import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { getInput } from '@actions/core';
import { git } from '../src/git/run.ts';
import { ImpactAnswer } from '../src/model/impact.ts';
import { changeOfEvent } from './change.ts';

export const PROGRAM = join(import.meta.dirname, '../bin/aftershock.js');

/** Runs `aftershock impact` on the event's change. `tripped` is the verdict of the input fail-on. */
export async function judge(cwd: string): Promise<{ answer: ImpactAnswer; tripped: boolean; base?: string }> {
  const { base, diff, head, title } = await changeOfEvent(cwd);
  const author = await git(cwd, ['log', '-1', '--no-merges', '--format=%aE', '--end-of-options', head, '--'], {
    accept: [128],
  });
  const options = {
    ...(base ? { base, head } : { diff: diff && '-' }),
    title,
    author: author.trim(),
    budget: getInput('budget'),
    'fail-on': getInput('fail_on'),
  };
  const args = Object.entries(options).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  if (!base && !diff) args.push('.');
  // Its messages quote the repository, so they are kept out of the log, where a line can be a workflow command.
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [PROGRAM, 'impact', '--json', ...args], {
    cwd,
    input: diff,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr.trim());
  return { answer: ImpactAnswer.parse(JSON.parse(stdout)), tripped: status === 1, base };
}
