import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { getInput } from '@actions/core';
import { context } from '@actions/github';
import { z } from 'zod';
import { git } from '../src/git/run.ts';
import { ImpactAnswer } from '../src/model/impact.ts';

const Commit = z.object({ sha: z.string() });
const Event = z.object({
  pull_request: z.object({ title: z.string(), base: Commit, head: Commit }).optional(),
  merge_group: z.object({ base_sha: z.string() }).optional(),
  before: z.string().optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});

function changeOfEvent(): { base: string; head: string; title?: string } {
  const { pull_request: request, merge_group: queued, before, repository } = Event.parse(context.payload);
  // The first push of a branch comes after no commit, which is written as zeros.
  const pushedOver = /^0+$/.test(before ?? '')
    ? repository?.default_branch && `origin/${repository.default_branch}`
    : before;
  const base = getInput('base') || (request?.base.sha ?? queued?.base_sha ?? pushedOver);
  if (!base) throw new Error(`A ${context.eventName} event names no change. Set the input base, such as origin/main.`);
  return { base, head: getInput('head') || (request?.head.sha ?? 'HEAD'), title: request?.title };
}

/** Runs `aftershock impact` on the event's change. `tripped` is the verdict of the input fail-on. */
export async function judge(): Promise<{ answer: ImpactAnswer; tripped: boolean }> {
  const cwd = getInput('path') || '.';
  const shallow = (await git(cwd, ['rev-parse', '--is-shallow-repository'], { accept: [128] })).trim();
  if (shallow !== 'false') {
    const cause = shallow
      ? 'The checkout is shallow, so it has neither the history nor the merge base'
      : `${cwd} is no git checkout`;
    throw new Error(`${cause}. Run actions/checkout with "fetch-depth: 0" before this step.`);
  }

  const { base, head, title } = changeOfEvent();
  const author = await git(cwd, ['log', '-1', '--no-merges', '--format=%aE', '--end-of-options', head, '--'], {
    accept: [128],
  });
  const options = {
    base,
    head,
    title,
    author: author.trim(),
    budget: getInput('budget'),
    'fail-on': getInput('fail_on'),
  };
  const args = Object.entries(options).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
  const command = join(import.meta.dirname, '../bin/aftershock.js');
  // Its messages quote the repository, so they are kept out of the log, where a line can be a workflow command.
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [command, 'impact', '--json', ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr.trim());
  return { answer: ImpactAnswer.parse(JSON.parse(stdout)), tripped: status === 1 };
}
