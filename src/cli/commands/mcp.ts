import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { createApp, type LocalApp } from '../../app.ts';
import { roleUnder, withParts } from '../setup.ts';

/**
 * Some clients start their servers in the home folder or in /, which must not be indexed. And on Neo4j, which
 * others share, starting a client is no reason to write.
 */
async function sourcesOf(repos: string[], { catalog, settings }: LocalApp): Promise<string[]> {
  if (settings.neo4j) {
    // Locating a folder makes it the checkout of its shared index, so that `base` and `head` work.
    for (const repo of repos.length > 0 ? repos : ['.']) if (existsSync(repo)) await catalog.locate(repo);
    return [];
  }
  if (repos.length > 0) return repos;
  const { root, name } = await catalog.locate('.');
  return name !== undefined || existsSync(join(root, '.git')) ? [root] : [];
}

export function addCommands(program: Command): void {
  program
    .command('mcp')
    .description('Serves the tools over MCP on standard input and output.')
    .argument('[repo...]', 'folders or git URLs (default: the current folder)')
    .action((repos: string[], _options: unknown, command: Command) =>
      withParts(
        command,
        (settings) => createApp(settings, { lifetime: 'service', role: roleUnder(settings) }),
        async (app) => (await import('../../server/mcp/stdio.ts')).serveStdio(app, await sourcesOf(repos, app)),
      ),
    );
}
