import type { Command } from 'commander';
import { createApp } from '../../app.ts';
import { AftershockError } from '../../model/errors.ts';
import { wholeNumber } from '../numbers.ts';
import { withParts } from '../setup.ts';

interface Options {
  port: number;
  host: string;
  index: boolean;
  allowAnonymous?: boolean;
}

export function addCommands(program: Command): void {
  program
    .command('serve')
    .description('Indexes each repository, then serves HTTP, MCP and the web page.')
    .argument('[repo...]', 'folders or git URLs (default: the current folder)')
    .option('--port <number>', 'the port; 0 takes a free one', wholeNumber(0, 65_535), 7420)
    .option('--host <host>', 'the address to listen on', '127.0.0.1')
    .option('--no-index', 'serve what the store holds')
    .option('--allow-anonymous', 'listen beyond loopback without AFTERSHOCK_API_KEYS')
    .action(async (repos: string[], { port, host, index, allowAnonymous = false }: Options, command: Command) => {
      if (!index && repos.length > 0) {
        throw new AftershockError(
          'invalid_request',
          '--no-index serves all that the store holds, and takes no repository. Leave out one or the other.',
        );
      }
      const sources = repos.length === 0 && index ? ['.'] : repos;
      await withParts(
        command,
        (settings) => createApp(settings, { lifetime: 'service', role: index ? 'indexer' : 'reader' }),
        async (app) =>
          (await import('../../server/http/serve.ts')).serve(app, { port, host, sources, index, allowAnonymous }),
      );
    });
}
