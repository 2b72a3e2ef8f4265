import { z } from 'zod';
import { AftershockError } from '../../../model/errors.ts';
import type { Registry } from '../../../tools/tool.ts';
import type { Perform } from '../../workers/tasks.ts';
import { PROBLEMS } from '../openapi.ts';
import type { Server } from '../request.ts';

const schema = {
  operationId: 'put_recording',
  tags: ['recordings'],
  summary: 'Add a recording of the tests to the one that is stored.',
  description:
    'The body is a file that `aftershock record --out` wrote, plain or gzipped. It takes a key with write access.',
  params: z.object({ repo: z.string().min(1).max(4096) }),
  response: {
    200: z.object({
      repo: z.string(),
      added: z.int().describe('Test files in the upload.'),
      testFiles: z.int().describe('Test files now known.'),
    }),
    ...PROBLEMS,
  },
};

/** It needs a scope of its own: `curl -T` names no type for the body, and no web page can send a PUT unasked. */
export function recordingRoute(server: Server, registry: Registry, perform: Perform): void {
  server.removeAllContentTypeParsers();
  server.addContentTypeParser('*', { parseAs: 'buffer' }, async (_request: unknown, body: Buffer) => body);
  // Before the body is read, which may be large.
  server.addHook('preParsing', async ({ caller }) => {
    if (!caller.write)
      throw new AftershockError(
        'forbidden',
        'Uploading a recording takes a key with write access (KEY:write in AFTERSHOCK_API_KEYS).',
      );
  });
  server.put('/repos/:repo/recording', { schema }, async ({ params, caller, body, abandoned }) => {
    const repo = await registry.repoName(params.repo, caller);
    return perform('addRecording', { repo, bytes: Buffer.isBuffer(body) ? body : Buffer.alloc(0) }, abandoned);
  });
}
