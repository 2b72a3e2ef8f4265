import type { z } from 'zod';
import type { App } from '../../app.ts';
import type { Caller } from '../../model/caller.ts';
import { AftershockError } from '../../model/errors.ts';
import type { Repository } from '../../model/repository.ts';
import { complete, trunkOf } from '../../present/view/complete.ts';
import { examplesOf } from '../../present/view/examples.ts';
import { explore } from '../../present/view/explore.ts';
import { inContext, stateOf } from '../../present/view/in-context.ts';
import { reach } from '../../present/view/reach.ts';
import { serviceMap } from '../../present/view/services.ts';
import type { ExploreParameters, Overview, ReachParameters } from '../../present/view/shapes.ts';
import { suiteOf } from '../../present/view/suite.ts';

type Parts = Pick<App, 'settings' | 'catalog'>;

/** `repo` is one that the caller may read. */
const view =
  <Query, Reply>(
    show: (repository: Repository, query: Query, context: Parts & { caller: Caller }) => Reply | Promise<Reply>,
  ) =>
  async (parts: Parts, { repo, query, caller }: { repo: string; query: Query; caller: Caller }): Promise<Reply> =>
    show(await parts.catalog.open(repo), query, { ...parts, caller });

/** The replies of the routes under /repos/:repo. */
export const VIEWS = {
  overview: view(async (repository, _query, { settings }): Promise<Overview> => ({
    mode: settings.agent.anthropic ? 'agent' : 'graph',
    trunk: await trunkOf(repository),
    examples: examplesOf(repository),
  })),
  complete: view(async (repository, { text, limit }: { text: string; limit: number }) => ({
    completions: await complete(repository, text, limit),
  })),
  explore: view((repository, { at, relations, tests }: z.output<typeof ExploreParameters>) =>
    inContext(repository, explore(repository.snapshot.graph, at, { relations, tests: tests === 'true' })),
  ),
  reach: view((repository, query: z.output<typeof ReachParameters>) =>
    inContext(repository, reach(repository.snapshot, query.at, query)),
  ),
  services: view(async (repository, _query, { catalog, caller }) => {
    const { snapshot } = repository;
    const { version, warnings } = stateOf(repository);
    const others = [];
    for (const { name } of await catalog.list()) {
      if (name === snapshot.manifest.name || caller.repos?.includes(name) === false) continue;
      try {
        others.push((await catalog.open(name, { aside: true })).snapshot);
      } catch (error) {
        if (!(error instanceof AftershockError)) throw error;
        warnings.push({ code: error.code, message: `${name} is not on the map. ${error.message}` });
      }
    }
    return { ...(await serviceMap(snapshot, others)), version, warnings };
  }),
  suite: view((repository) => suiteOf(repository)),
  state: view((repository) => stateOf(repository)),
};
