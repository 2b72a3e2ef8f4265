import type { App } from '../../app.ts';
import type { Caller } from '../../model/caller.ts';
import { AftershockError } from '../../model/errors.ts';
import { merge } from '../../record/merge.ts';
import { readRecording } from '../../record/recording-file.ts';
import { VIEWS } from './views.ts';

export type Parts = Pick<App, 'settings' | 'catalog' | 'registry' | 'recordings'>;

async function addRecording({ catalog, recordings }: Parts, { repo, bytes }: { repo: string; bytes: Uint8Array }) {
  const { graph } = (await catalog.open(repo)).snapshot;
  const added = readRecording(Buffer.from(bytes), 'The body');
  if (!added.results.some(({ path }) => graph.file(path)))
    throw new AftershockError(
      'invalid_request',
      `None of the recording's test files is in ${repo}. Is it of another repository?`,
    );
  let testFiles = 0;
  await recordings.update(repo, (stored) => {
    const merged = merge(stored, added);
    testFiles = merged.results.length;
    return merged;
  });
  return { repo, added: added.results.length, testFiles };
}

const invoke = (
  { registry }: Parts,
  { name, input, ...invocation }: { name: string; input: unknown; caller: Caller; maxCharacters?: number },
) => registry.invoke(name, input, invocation);

/** All the work of a service that needs a loaded index. Inputs and results are plain data. */
const DEFINED = { ...VIEWS, addRecording, invoke };

export type TaskName = keyof typeof DEFINED;
export type TaskInput<Name extends TaskName> = Parameters<(typeof DEFINED)[Name]>[1];
export type TaskResult<Name extends TaskName> = Awaited<ReturnType<(typeof DEFINED)[Name]>>;

const TASKS: { [Name in TaskName]: (parts: Parts, input: TaskInput<Name>) => Promise<TaskResult<Name>> } = DEFINED;

export type Perform = <Name extends TaskName>(
  name: Name,
  input: TaskInput<Name>,
  signal?: AbortSignal,
) => Promise<TaskResult<Name>>;

/** Performs tasks in the calling process. */
export const performOn =
  (parts: Parts): Perform =>
  (name, input) =>
    TASKS[name](parts, input);
