import { readFileSync } from 'node:fs';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { VERSION } from '../../model/version.ts';
import { addFilesResource } from './files-resource.ts';
import { handleCall, type Session } from './session.ts';
import { addTools } from './tools.ts';

const prompt = (name: string): string =>
  readFileSync(new URL(`../../../prompts/${name}.md`, import.meta.url), 'utf8').trim();

const INSTRUCTIONS = prompt('mcp-instructions');
const REVIEW = prompt('mcp-review-change');

const ReviewArguments = z.object({
  base: z
    .string()
    .optional()
    .describe('The branch that the change goes into. Default: review the uncommitted changes.'),
  head: z.string().optional().describe('The end of the change. Default: the working tree.'),
  repo: z.string().optional().describe('May be left out when only one repository is served.'),
});

function addReviewPrompt(server: McpServer, session: Session): void {
  const name = 'review_change';
  const description = 'Review a change: what breaks, what is missing, which tests to run, who should look.';
  server.registerPrompt(name, { description, argsSchema: ReviewArguments }, ({ base, head, repo }, context) =>
    handleCall(session, context, name, async () => {
      // Clients send an empty string for an argument that was left blank.
      const given = JSON.stringify({ repo: repo || undefined, base: base || 'HEAD', head: head || undefined });
      return {
        messages: [
          {
            role: 'user' as const,
            content: { type: 'text' as const, text: REVIEW.replace('{{arguments}}', () => given) },
          },
        ],
      };
    }),
  );
}

export function createMcpServer(session: Session): McpServer {
  const fixed = { listChanged: false };
  const server = new McpServer(
    { name: 'aftershock', version: VERSION },
    { instructions: INSTRUCTIONS, capabilities: { tools: fixed, resources: fixed, prompts: fixed } },
  );
  addTools(server, session);
  addFilesResource(server, session);
  addReviewPrompt(server, session);
  return server;
}
