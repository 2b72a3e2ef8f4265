import { spawn } from 'node:child_process';
import { AftershockError } from '../model/errors.ts';
import { sure } from '../model/sure.ts';
import { confinedArguments, confinedEnvironment, type GitConfig, mayFilter, withoutFilters } from './confinement.ts';
import { exitFailure, startFailure } from './failure.ts';

export interface GitOptions {
  input?: string | Uint8Array;
  signal?: AbortSignal;
  /** Exit statuses besides 0 that are answers, such as 1 from `rev-parse --quiet`. */
  accept?: readonly number[];
  /** More output than this is `too_large`. Default: 256 MB when collected, no limit when streamed. */
  maxBytes?: number;
  config?: GitConfig;
  env?: NodeJS.ProcessEnv;
}

const MEGABYTE = 2 ** 20;
const MAX_COLLECTED_BYTES = 256 * MEGABYTE;
const KEPT_STDERR = 16_384;

/**
 * Runs git in `root`, confined (see confinement.ts), and gives its output. `args` starts with the command. Put
 * paths after `--`, and resolve a user's ref with `resolveCommit` first, so that neither can become an option.
 */
export async function git(root: string, args: readonly string[], options: GitOptions = {}): Promise<string> {
  return (await gitBytes(root, args, options)).toString();
}

export async function gitBytes(root: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  return Buffer.concat(await Array.fromAsync(gitStream(root, args, { maxBytes: MAX_COLLECTED_BYTES, ...options })));
}

/** The output as it comes. Leaving the loop early stops git. */
export async function* gitStream(
  root: string,
  args: readonly string[],
  options: GitOptions = {},
): AsyncGenerator<Buffer> {
  const { signal, accept = [], maxBytes = Infinity } = options;
  const command = sure(args[0]);
  const config = { ...options.config, ...(mayFilter(args) ? await filtersOff(root, signal) : {}) };
  signal?.throwIfAborted();
  const child = start(root, args, confinedEnvironment(config, options.env));
  const ended = new Promise<{ status: number | null; error?: Error }>((resolve) => {
    child.once('error', (error) => resolve({ status: null, error }));
    child.once('close', (status) => resolve({ status }));
  });
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => (stderr = (stderr + text).slice(-KEPT_STDERR)));
  // Git may exit before it has read its input; its status then tells why.
  child.stdin.on('error', () => child.stdin.destroy()).end(options.input);
  const stop = () => {
    child.kill();
    // A helper of git's, such as ssh, may outlive it and hold the pipes open.
    child.stdout.destroy(signal?.aborted ? signal.reason : undefined);
    child.stderr.destroy();
  };
  signal?.addEventListener('abort', stop);
  try {
    let bytes = 0;
    for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > maxBytes) {
        const limit = `${Math.round(maxBytes / MEGABYTE)} MB`;
        throw new AftershockError('too_large', `git ${command} gave more than ${limit} in ${root}. Ask about less.`);
      }
      yield chunk;
    }
    const { status, error } = await ended;
    signal?.throwIfAborted();
    if (error) throw startFailure(root, error);
    if (status === null || (status !== 0 && !accept.includes(status))) {
      throw exitFailure(root, command, `it ended with ${child.signalCode ?? `status ${status}`}`, stderr);
    }
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}

function start(root: string, args: readonly string[], env: NodeJS.ProcessEnv) {
  try {
    // With `cwd` in place of -C, Windows would prefer a git.exe inside the repository.
    return spawn('git', ['-C', root, ...confinedArguments(args)], { env, windowsHide: true });
  } catch (error) {
    throw startFailure(root, error);
  }
}

async function filtersOff(root: string, signal?: AbortSignal): Promise<GitConfig> {
  const args = ['config', '--null', '--name-only', '--get-regexp', String.raw`^filter\.`];
  const keys = await git(root, args, { accept: [1], signal });
  // Such a name cannot be handed back to git, so its filter could not be turned off.
  if (keys.includes('\uFFFD')) {
    throw new AftershockError(
      'git_failed',
      `A filter in the git configuration of ${root} has a name that is not UTF-8. Rename it.`,
    );
  }
  return withoutFilters(keys.split('\0').filter(Boolean));
}
