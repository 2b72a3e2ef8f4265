import { z } from 'zod';
import {
  Completions,
  ExploreParameters,
  GraphView,
  IndexState,
  Overview,
  ReachParameters,
  Suite,
} from '../../../present/view/shapes.ts';
import type { Caller } from '../../../model/caller.ts';
import type { Registry } from '../../../tools/tool.ts';
import type { Perform } from '../../workers/tasks.ts';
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
export function viewRoutes(server: Server, registry: Registry, perform: Perform): void {
  async function about<Query>({
    params: { repo },
    caller,
    query,
  }: {
    params: { repo: string };
    caller: Caller;
    query: Query;
  }) {
    return { repo: await registry.repoName(repo, caller), caller, query };
  }

  server.get(
    '/repos/:repo/overview',
    described('overview', 'The mode that answers, the trunk, and example questions.', z.object({}), Overview),
    async (request) => perform('overview', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/complete',
    described('complete', 'Folders, files, symbols and refs that hold a text.', CompleteParameters, Completions),
    async (request) => perform('complete', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/explore',
    described('explore', 'One level of the graph: a folder or a file.', ExploreParameters, GraphView),
    async (request) => perform('explore', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/reach',
    described('reach', 'What a change reaches, by distance, as a graph to draw.', ReachParameters, GraphView),
    async (request) => perform('reach', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/services',
    described('services', 'Services, other repositories, and the contracts between them.', z.object({}), GraphView),
    async (request) => perform('services', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/suite',
    described('suite', 'Every test file, with its recorded time.', z.object({}), Suite),
    async (request) => perform('suite', await about(request), request.abandoned),
  );
  server.get(
    '/repos/:repo/state',
    {
      ...described('state', 'The version of the index, after any refresh that is due.', z.object({}), IndexState),
      // An open page asks every few seconds.
      logLevel: 'warn',
    },
    async (request) => perform('state', await about(request), request.abandoned),
  );
}
