import { z } from 'zod';
import type { App } from '../../../app.ts';
import { AftershockError } from '../../../model/errors.ts';
import { merge } from '../../../record/merge.ts';
import { readRecording } from '../../../record/recording-file.ts';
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
export function recordingRoute(server: Server, app: App): void {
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
  server.put('/repos/:repo/recording', { schema }, async ({ params, caller, body }) => {
    const repo = await app.registry.repoName(params.repo, caller);
    const { graph } = (await app.catalog.open(repo)).snapshot;
    const added = readRecording(Buffer.isBuffer(body) ? body : Buffer.alloc(0), 'The body');
    if (!added.results.some(({ path }) => graph.file(path)))
      throw new AftershockError(
        'invalid_request',
        `None of the recording's test files is in ${repo}. Is it of another repository?`,
      );
    let testFiles = 0;
    await app.recordings.update(repo, (stored) => {
      const merged = merge(stored, added);
      testFiles = merged.results.length;
      return merged;
    });
    return { repo, added: added.results.length, testFiles };
  });
}
