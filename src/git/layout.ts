import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { git } from './run.ts';

/** Where the parts of a repository are, seen from a folder in it. */
export interface Layout {
  /** The top of the working tree; absent in a bare repository. */
  top?: string;
  /** From there to the folder asked about: empty, or ending in `/`. */
  prefix: string;
  indexFile: string;
  hash: string;
  /** The commits whose parents a shallow clone lacks. */
  shallow: string[];
}

export async function readLayout(root: string, signal?: AbortSignal): Promise<Layout> {
  const questions = ['--is-inside-work-tree', '--show-object-format', '--git-path', 'index', '--git-path', 'shallow'];
  const answer = await git(root, ['rev-parse', ...questions, '--show-prefix', '--show-cdup'], { signal });
  const [inside, hash = 'sha1', index = '', shallowFile = '', prefix = '', up = ''] = answer.split('\n');
  const shallow = await readFile(resolve(root, shallowFile), 'utf8').catch(ifMissing(''));
  return {
    top: inside === 'true' ? resolve(root, up) : undefined,
    prefix,
    indexFile: resolve(root, index),
    hash,
    shallow: shallow.split('\n').filter(Boolean),
  };
}

/** For `catch`: a file that does not exist gives `value`, and any other error stands. */
export const ifMissing =
  <Value>(value: Value) =>
  (error: unknown): Value => {
    if (error instanceof Error && 'code' in error && error.code === 'ENOENT') return value;
    throw error;
  };
