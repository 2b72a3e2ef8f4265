import { AftershockError } from '../model/errors.ts';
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
        `If you trust it, run: git config --global --add safe.directory ${root}`,
    );
  }
  if (stderr.includes('No space left on device')) {
    return new AftershockError('disk_full', `The disk filled up during git ${command} in ${root}. Free some space.`);
  }
  const said = redactUrls(stderr).trim().split('\n').slice(-4).join(' ');
  return new AftershockError('git_failed', `git ${command} failed in ${root}: ${said || ending}`);
}
