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
import type { Registry } from '../../../tools/tool.ts';
import type { Perform, TaskInput, TaskResult } from '../../workers/tasks.ts';
import type { VIEWS } from '../../workers/views.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

const params = z.object({ repo: z.string().min(1).max(4096) });
const CompleteParameters = z.strictObject({
  text: z.string().max(4096).default(''),
  limit: z.coerce.number().int().min(1).max(100).default(10),
});

const NO_QUERY = z.object({});

/** What a front end needs besides answers and tools. */
export function viewRoutes(server: Server, registry: Registry, perform: Perform): void {
  function route<Name extends keyof typeof VIEWS>(
    name: Name,
    summary: string,
    querystring: z.ZodType<TaskInput<Name>['query']>,
    reply: z.ZodType<TaskResult<Name>>,
    options: { logLevel?: 'warn' } = {},
  ): void {
    const response = { 200: reply as z.ZodType, ...PROBLEMS };
    const schema = { operationId: name, summary, tags: ['views'], params, querystring, response };
    server.get(
      `/repos/:repo/${name}`,
      { ...options, schema },
      async ({ params: { repo }, caller, query, abandoned }) => {
        const input = { repo: await registry.repoName(repo, caller), caller, query };
        return perform(name, input as TaskInput<Name>, abandoned);
      },
    );
  }

  route('overview', 'The mode that answers, the trunk, and example questions.', NO_QUERY, Overview);
  route('complete', 'Folders, files, symbols and refs that hold a text.', CompleteParameters, Completions);
  route('explore', 'One level of the graph: a folder or a file.', ExploreParameters, GraphView);
  route('reach', 'What a change reaches, by distance, as a graph to draw.', ReachParameters, GraphView);
  route('services', 'Services, other repositories, and the contracts between them.', NO_QUERY, GraphView);
  route('suite', 'Every test file, with its recorded time.', NO_QUERY, Suite);
  // An open page asks every few seconds.
  route('state', 'The version of the index, after any refresh that is due.', NO_QUERY, IndexState, {
    logLevel: 'warn',
  });
}
