import type { App } from '../app.ts';
import type { Caller } from '../model/caller.ts';
import { AftershockError } from '../model/errors.ts';
import type { RunOptions } from '../model/repository.ts';
import type { FirstIndex } from './first-index.ts';

const isMissingRepo = (error: unknown): boolean =>
  error instanceof AftershockError && (error.code === 'unknown_repo' || error.code === 'indexing');
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * The app as a server's clients see it. A question waits for a repository that is still being indexed, which is never
 * called unknown. And a server started on one source means that one by default, whatever else the store holds.
 */
export function servedApp(app: App, firstIndex: FirstIndex, patienceMs: number): App {
  const { registry } = app;
  const aboutOneRepo = new Set(
    registry.tools.flatMap(({ name, effect }) => (effect !== 'destroys' && name !== 'list_repos' ? name : [])),
  );

  function defaultRepo({ repos }: Caller): string | undefined {
    const [name, ...others] = new Set(firstIndex.names);
    return name !== undefined && others.length === 0 && (repos?.includes(name) ?? true) ? name : undefined;
  }

  async function whenIndexed<T>(repo: unknown, options: RunOptions, ask: () => Promise<T>): Promise<T> {
    if (repo !== undefined && !firstIndex.complete) {
      try {
        return await ask();
      } catch (error) {
        if (!isMissingRepo(error)) throw error;
      }
    }
    await firstIndex.wait(patienceMs, options);
    return ask();
  }

  return {
    ...app,
    registry: {
      ...registry,
      repoName: (repo, caller) => whenIndexed(repo, {}, () => registry.repoName(repo ?? defaultRepo(caller), caller)),
      async invoke(name, input, invocation) {
        if (!isRecord(input)) return registry.invoke(name, input, invocation);
        if (name === 'index_repo' && input.source !== undefined) {
          const result = await registry.invoke(name, input, invocation);
          firstIndex.recover(String(result.output.repo));
          return result;
        }
        return whenIndexed(input.repo, invocation, () => {
          const repo = input.repo === undefined && aboutOneRepo.has(name) && defaultRepo(invocation.caller);
          return registry.invoke(name, repo ? { ...input, repo } : input, invocation);
        });
      },
    },
    impact: (request, options) =>
      whenIndexed(request.repo, options, () =>
        // A thread knows its own repository.
        app.impact(
          request.thread ? request : { ...request, repo: request.repo ?? defaultRepo(options.caller) },
          options,
        ),
      ),
    async ping() {
      await firstIndex.wait(0);
      await app.ping();
    },
  };
}
