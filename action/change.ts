import { getInput, warning } from '@actions/core';
import { context } from '@actions/github';
import { z } from 'zod';
import { git, gitBytes } from '../src/git/run.ts';
import { obtain } from './checkout.ts';

const sha = z.string().regex(/^[\da-f]{40,64}$/);
const Event = z.object({
  pull_request: z.object({ title: z.string(), base: z.object({ sha }), head: z.object({ sha }) }).optional(),
  merge_group: z.object({ base_sha: sha }).optional(),
  before: sha.optional(),
  repository: z.object({ default_branch: z.string().optional() }).optional(),
});

/** Where a change starts: at the merge base with a ref, or where a diff does. With neither, every file has changed. */
interface Start {
  base?: string;
  diff?: Buffer;
}

async function startOfPush(folder: string, before: string, head: string, trunk?: string): Promise<Start> {
  const aside = trunk !== undefined && context.ref !== `refs/heads/${trunk}`;
  // The first push of a branch comes after no commit, which is written as zeros.
  const isNew = /^0+$/.test(before);
  if (isNew || !(await obtain(folder, before))) {
    if (aside) return { base: `origin/${trunk}` };
    if (!isNew) warning(`The commit before this force push, ${before}, is gone, so every file counts as changed.`);
    return {};
  }
  const dropped = await git(folder, ['rev-list', '-1', '--end-of-options', `${head}..${before}`, '--']);
  if (dropped === '') return { base: before };
  // A force push also undoes the commits that it drops, which a merge base would not show.
  if (aside) return { base: `origin/${trunk}` };
  return { diff: await gitBytes(folder, ['diff', '-M', '--end-of-options', before, head, '--']) };
}

/** The change that the inputs or else the event name, with its commits fetched. */
export async function changeOfEvent(folder: string): Promise<Start & { head: string; title?: string }> {
  const { pull_request: request, merge_group: queued, before, repository } = Event.parse(context.payload);
  async function fetched(commit: string | undefined) {
    if (commit === undefined || (await obtain(folder, commit))) return commit;
    throw new Error(`The checkout lacks the commit ${commit}, and origin did not give it. It needs "contents: read".`);
  }
  const head = getInput('head') || ((await fetched(request?.head.sha)) ?? 'HEAD');
  const base = getInput('base') || (await fetched(request?.base.sha ?? queued?.base_sha));
  if (base) return { base, head, title: request?.title };
  if (before) return { ...(await startOfPush(folder, before, head, repository?.default_branch)), head };
  throw new Error(`A ${context.eventName} event names no change. Set the input base, such as origin/main.`);
}
