import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { cp, lstat, mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Run } from '../../runners/plan.ts';
import { folderOf, joined, type Project } from '../../runners/project.ts';
import { cannotRun } from '../../runners/run.ts';
import { sure } from '../../model/sure.ts';

export interface Result {
  failed: boolean;
  seconds: number;
  output: string;
}

export interface ScratchCopy {
  root: string;
  /** `seconds` is for broken code: a run that takes longer is stopped, and has failed. */
  run(runs: readonly Run[], seconds?: number): Promise<Result>;
  remove(): Promise<void>;
}

/** A package that was installed as editable points at the original, so the copy must come first on Python's path. */
function pythonPath(root: string, project: Project, before: string | undefined): string {
  const packages = project.paths.filter((path) => /(?:^|\/)(?:pyproject\.toml|setup\.py)$/.test(path)).map(folderOf);
  const sources = packages.map((folder) =>
    project.paths.some((path) => path.startsWith(`${joined(folder, 'src')}/`)) ? joined(folder, 'src') : folder,
  );
  return [...new Set(sources.map((folder) => join(root, folder))), ...(before ? [before] : [])].join(delimiter);
}

/** A copy of a checkout with all that is installed in it. Nothing that runs there touches the original. */
export async function scratchCopy(
  original: string,
  project: Project,
  given: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<ScratchCopy> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'aftershock-eval-')));
  const [root, log] = [join(folder, 'copy', basename(original)), join(folder, 'output')];
  const remove = () => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  const isCopied = async (path: string) => {
    signal.throwIfAborted();
    const stats = await lstat(path);
    return !stats.isSocket() && !stats.isFIFO();
  };
  const options = {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
  };
  await cp(original, root, { ...options, filter: isCopied }).catch(async (error: unknown) => {
    await remove();
    throw error;
  });
  const env = { ...given, CI: 'true', NO_COLOR: '1', PYTHONPATH: pythonPath(root, project, given.PYTHONPATH) };

  async function runOne({ argv, cwd, noTests }: Run, seconds: number | undefined): Promise<Result> {
    signal.throwIfAborted();
    const [program, output, start] = [sure(argv[0]), openSync(log, 'w'), performance.now()];
    const isGroup = process.platform !== 'win32';
    const child = spawn(program, argv.slice(1), {
      cwd,
      // Python knows a cached module by its size and second, which two breaks of one file can share.
      env: { ...env, PWD: cwd, ...(seconds !== undefined && { PYTHONDONTWRITEBYTECODE: '1' }) },
      stdio: ['ignore', output, output],
      detached: isGroup,
    });
    closeSync(output);
    const stop = () => (isGroup && child.pid ? process.kill(-child.pid, 'SIGKILL') : child.kill('SIGKILL'));
    const timer = seconds === undefined ? undefined : setTimeout(stop, seconds * 1000);
    signal.addEventListener('abort', stop);
    try {
      await once(child, 'exit');
    } catch (cause) {
      throw cannotRun(program, cause);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
    }
    signal.throwIfAborted();
    const failed = child.exitCode !== 0 && child.exitCode !== noTests;
    return {
      failed,
      seconds: (performance.now() - start) / 1000,
      output: stripVTControlCharacters(await readFile(log, 'utf8')),
    };
  }

  async function run(runs: readonly Run[], limit?: number): Promise<Result> {
    const all: Result = { failed: false, seconds: 0, output: '' };
    for (const one of runs) {
      const { failed, seconds, output } = await runOne(one, limit);
      Object.assign(all, { failed: all.failed || failed, seconds: all.seconds + seconds, output: all.output + output });
    }
    return all;
  }
  return { root, run, remove };
}
