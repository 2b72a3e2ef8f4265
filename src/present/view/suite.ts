import { isTestFile } from '../../impact/tests/walk/test-cases.ts';
import type { Repository } from '../../model/repository.ts';
import type { Suite } from './shapes.ts';

/** Every test file, against which a selection shows its saving. */
export async function suiteOf({ snapshot: { graph }, recording }: Repository): Promise<Suite> {
  // An answer says so if the recording cannot be read.
  const [recorded] = await Promise.allSettled([recording?.()]);
  const results = (recorded.status === 'fulfilled' && recorded.value?.results) || [];
  const times = new Map(results.map(({ path, seconds }) => [path, seconds]));
  return {
    tests: graph.files.flatMap(({ path }, file) => (isTestFile(graph, file) ? { path, seconds: times.get(path) } : [])),
  };
}
