import { z } from 'zod';
import type { App } from '../../../app.ts';
import { complete, trunkOf } from '../../../present/view/complete.ts';
import { examplesOf } from '../../../present/view/examples.ts';
import { explore } from '../../../present/view/explore.ts';
import { inContext, stateOf } from '../../../present/view/in-context.ts';
import { reach } from '../../../present/view/reach.ts';
import {
  Completions,
  ExploreParameters,
  GraphView,
  IndexState,
  Overview,
  ReachParameters,
  Suite,
} from '../../../present/view/shapes.ts';
import { serviceMap } from '../../../present/view/services.ts';
import { suiteOf } from '../../../present/view/suite.ts';
import type { Caller } from '../../../model/caller.ts';
import { AftershockError } from '../../../model/errors.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

const params = z.object({ repo: z.string().min(1).max(4096) });
const CompleteParameters = z.strictObject({
  text: z.string().max(4096).default(''),
  limit: z.coerce.number().int().min(1).max(100).default(10),
});

const described = <Given extends z.ZodType, Reply extends z.ZodType>(
  operationId: string,
  summary: string,
  querystring: Given,
  reply: Reply,
) => ({
  schema: { operationId, summary, tags: ['views'], params, querystring, response: { 200: reply, ...PROBLEMS } },
});

/** What a front end needs besides answers and tools. */
export function viewRoutes(server: Server, app: App): void {
  const open = async (request: { params: { repo: string }; caller: Caller }) =>
    app.catalog.open(await app.registry.repoName(request.params.repo, request.caller));

  server.get(
    '/repos/:repo/overview',
    described('overview', 'The mode that answers, the trunk, and example questions.', z.object({}), Overview),
    async (request): Promise<Overview> => {
      const repository = await open(request);
      const mode = app.settings.agent.anthropic ? 'agent' : 'graph';
      return { mode, trunk: await trunkOf(repository), examples: examplesOf(repository) };
    },
  );
  server.get(
    '/repos/:repo/complete',
    described('complete', 'Folders, files, symbols and refs that hold a text.', CompleteParameters, Completions),
    async (request) => ({ completions: await complete(await open(request), request.query.text, request.query.limit) }),
  );
  server.get(
    '/repos/:repo/explore',
    described('explore', 'One level of the graph: a folder or a file.', ExploreParameters, GraphView),
    async (request) => {
      const { at, relations, tests } = request.query;
      const repository = await open(request);
      return inContext(repository, explore(repository.snapshot.graph, at, { relations, tests: tests === 'true' }));
    },
  );
  server.get(
    '/repos/:repo/reach',
    described('reach', 'What a change reaches, by distance, as a graph to draw.', ReachParameters, GraphView),
    async (request) => {
      const repository = await open(request);
      return inContext(repository, reach(repository.snapshot, request.query.at, request.query));
    },
  );
  server.get(
    '/repos/:repo/services',
    described('services', 'Services, other repositories, and the contracts between them.', z.object({}), GraphView),
    async (request) => {
      const repository = await open(request);
      const { snapshot } = repository;
      const { version, warnings } = stateOf(repository);
      const others = [];
      for (const { name } of await app.catalog.list()) {
        if (name === snapshot.manifest.name || request.caller.repos?.includes(name) === false) continue;
        try {
          others.push((await app.catalog.open(name, { aside: true })).snapshot);
        } catch (error) {
          if (!(error instanceof AftershockError)) throw error;
          warnings.push({ code: error.code, message: `${name} is not on the map. ${error.message}` });
        }
      }
      return { ...(await serviceMap(snapshot, others)), version, warnings };
    },
  );
  server.get(
    '/repos/:repo/suite',
    described('suite', 'Every test file, with its recorded time.', z.object({}), Suite),
    async (request) => suiteOf(await open(request)),
  );
  server.get(
    '/repos/:repo/state',
    {
      ...described('state', 'The version of the index, after any refresh that is due.', z.object({}), IndexState),
      // An open page asks every few seconds.
      logLevel: 'warn',
    },
    async (request) => stateOf(await open(request)),
  );
}
