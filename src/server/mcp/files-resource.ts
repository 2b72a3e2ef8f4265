import { type McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { MODEL_RESULT_CHARACTERS } from '../../tools/tool.ts';
import { handleCall, type Session } from './session.ts';

const Files = z.object({ files: z.array(z.object({ path: z.string() })), total: z.int() });
const LIMIT = 5000;

function listing({ files, total }: z.infer<typeof Files>): string {
  let room = MODEL_RESULT_CHARACTERS;
  const lines = files.map(({ path }) => path).filter((path) => (room -= path.length + 1) >= 0);
  if (lines.length < total) lines.push(`… and ${total - lines.length} more. Find them with the list_files tool.`);
  return lines.join('\n');
}

export function addFilesResource(server: McpServer, session: Session): void {
  const { registry } = session.app;
  const template = new ResourceTemplate('aftershock://repos/{repo}/files', {
    // Clients list resources right after the handshake, so this must not wait for a first index.
    async list(context) {
      const { repos } = session.caller;
      const manifests = await handleCall(session, context, 'files', () => session.app.catalog.list());
      const visible = manifests.filter(({ name }) => repos?.includes(name) ?? true);
      return {
        resources: visible.map(({ name }) => ({
          uri: `aftershock://repos/${encodeURIComponent(name)}/files`,
          name: `Files of ${name}`,
        })),
      };
    },
  });

  server.registerResource(
    'files',
    template,
    { description: "A repository's indexed files, one path a line.", mimeType: 'text/plain' },
    (uri, { repo }, context) =>
      handleCall(session, context, 'files', async (invocation) => {
        const { output } = await registry.invoke(
          'list_files',
          { repo: decodeURIComponent(String(repo)), limit: LIMIT },
          invocation,
        );
        return { contents: [{ uri: uri.href, mimeType: 'text/plain', text: listing(Files.parse(output)) }] };
      }),
  );
}
