import { z } from 'zod';
import { deleteThread, readThread, ThreadView } from '../../../agent/threads.ts';
import type { Threads } from '../../../model/thread.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

const shared = { tags: ['threads'], params: z.object({ id: z.string().min(1).max(128) }) };
const reading = {
  ...shared,
  operationId: 'get_thread',
  summary: 'A conversation so far.',
  response: { 200: ThreadView, ...PROBLEMS },
};
const deleting = {
  ...shared,
  operationId: 'delete_thread',
  summary: 'Forget a conversation.',
  response: { 204: z.null().describe('Deleted.'), ...PROBLEMS },
};

export function threadRoutes(server: Server, threads: Threads): void {
  server.get('/threads/:id', { schema: reading }, ({ params, caller }) => readThread(threads, params.id, caller));
  server.delete('/threads/:id', { schema: deleting }, async ({ params, caller }, reply) => {
    await deleteThread(threads, params.id, caller);
    return reply.code(204).send(null);
  });
}
