import { AftershockError } from '../model/errors.ts';
import { quoted } from '../model/shell.ts';
import { redactUrls } from './redact.ts';

export function startFailure(root: string, error: unknown): AftershockError {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  if (code === 'ENOENT') {
    return new AftershockError('git_failed', 'git was not found. Install git 2.31 or later, and put it on PATH.');
  }
  // The error itself is left out: it carries the arguments.
  return new AftershockError('git_failed', `git could not be started in ${root} (${String(code)}).`);
}

export function exitFailure(root: string, command: string, ending: string, stderr: string): AftershockError {
  if (/^fatal: cannot change to .*(No such file|Not a directory)/s.test(stderr)) {
    return new AftershockError('not_a_repository', `There is no folder at ${root}. Check the path.`);
  }
  if (/^fatal: not a git repository/m.test(stderr)) {
    return new AftershockError('not_a_repository', `${root} is not in a git repository. Run "git init" there.`);
  }
  if (/^fatal: (detected dubious ownership|unsafe repository)/m.test(stderr)) {
    return new AftershockError(
      'git_failed',
      `git refuses to read ${root}, which belongs to another user. ` +
        `If you trust it, run: git config --global --add safe.directory ${quoted(root)}`,
    );
  }
  if (stderr.includes('No space left on device')) {
    return new AftershockError('disk_full', `The disk filled up during git ${command} in ${root}. Free some space.`);
  }
  if (/lazy fetching disabled|from promisor remote|^fatal: unable to read [0-9a-f]{40}/m.test(stderr)) {
    return new AftershockError(
      'git_failed',
      `${root} lacks objects that git ${command} needs, and Aftershock never fetches into a repository. ` +
        'In a partial clone, run "git diff" on the same refs once, which fetches them, or send the change as a diff.',
    );
  }
  const lines = redactUrls(stderr).trim().split('\n');
  // What follows the last error is advice for someone at a terminal.
  const end = lines.findLastIndex((line) => /^(fatal|error): /.test(line)) + 1 || lines.length;
  const said = lines.slice(0, end).slice(-4).join(' ');
  return new AftershockError('git_failed', `git ${command} failed in ${root}: ${said || ending}`);
}

/** For `catch`, where there is a lesser answer for a clone that lacks objects. */
export function ifGitFailed(error: unknown): undefined {
  if (error instanceof AftershockError && error.code === 'git_failed') return undefined;
  throw error;
}
