import { realpathSync } from 'node:fs';
import { getInput } from '@actions/core';
import { context } from '@actions/github';
import { git } from '../src/git/run.ts';
import { AftershockError } from '../src/model/errors.ts';

/**
 * In a container job the checkout belongs to the runner's user, and git refuses it. It is the job's own, so it is
 * trusted as actions/checkout trusts it: by these variables, with nothing written to git's configuration.
 */
export function trusting(folder: string): Record<string, string> {
  const count = Number(process.env.GIT_CONFIG_COUNT) || 0;
  return {
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: 'safe.directory',
    [`GIT_CONFIG_VALUE_${count}`]: folder,
  };
}

const REMEDY = 'Run actions/checkout with "fetch-depth: 0" before this step.';

export function checkoutFolder(): string {
  const given = getInput('path') || '.';
  try {
    return realpathSync(given);
  } catch (cause) {
    throw new Error(`There is no folder ${given}. ${REMEDY}`, { cause });
  }
}

export async function requireHistory(folder: string): Promise<void> {
  const shallow = await git(folder, ['rev-parse', '--is-shallow-repository']).catch((cause: unknown) => {
    if (!(cause instanceof AftershockError) || cause.code !== 'not_a_repository') throw cause;
    throw new Error(`${folder} is no git checkout. ${REMEDY}`, { cause });
  });
  if (shallow.trim() !== 'false')
    throw new Error(`The checkout is shallow, so it has neither the history nor the merge base. ${REMEDY}`);
}

/** Whether the checkout has this commit, after fetching it if need be. Only objects come: nothing is checked out. */
export async function obtain(folder: string, sha: string): Promise<boolean> {
  const has = async () =>
    (await git(folder, ['rev-parse', '--quiet', '--verify', `${sha}^{commit}`], { accept: [1] })) !== '';
  if (await has()) return true;
  // The token serves where actions/checkout kept none. Where it did, a second header would be refused.
  const header = `http.${context.serverUrl}/.extraheader`;
  const token = (await git(folder, ['config', '--includes', header], { accept: [1] })) === '' && getInput('token');
  await git(folder, ['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', 'origin', sha], {
    accept: [1, 128],
    env: { GIT_ALLOW_PROTOCOL: 'https:http:ssh:file' },
    config: token ? { [header]: `Authorization: basic ${btoa(`x-access-token:${token}`)}` } : {},
  });
  return has();
}
