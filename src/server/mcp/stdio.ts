import { inspect } from 'node:util';
import { serveStdio as serveOnStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { App } from '../../app.ts';
import { LOCAL_CALLER } from '../../model/caller.ts';
import { messageOf } from '../../model/errors.ts';
import { withoutSecrets } from '../../model/secrets.ts';
import { createMcpServer } from './create-server.ts';
import { firstIndexOf } from '../first-index.ts';
import { servedApp } from '../served-app.ts';
import { stopRequest } from '../stop-request.ts';

/** How long a call waits for the first index. Clients commonly give up after 60 s, and ours is the clearer error. */
const PATIENCE_MS = 45_000;

/** Room for the largest diff that HTTP takes. */
const MESSAGE_BYTES = 40 * 1024 * 1024;

/** Serves MCP on standard input and output until the input ends or a signal comes. It indexes the sources meanwhile. */
export async function serveStdio(app: App, sources: readonly string[]): Promise<void> {
  const note = (message: string) => void process.stderr.write(`${withoutSecrets(message, app.settings)}\n`);
  const { signal, stopped, stop } = stopRequest();
  const firstIndex = firstIndexOf(app.catalog, sources);
  const session = {
    app: servedApp(app, firstIndex, PATIENCE_MS),
    caller: LOCAL_CALLER,
    signal,
    onFault: (error: unknown) => note(inspect(error)),
  };

  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MESSAGE_BYTES });
  const connection = serveOnStdio(() => createMcpServer(session), {
    transport,
    onerror: (error) => note(error.message),
  });
  const { onclose } = transport;
  transport.onclose = () => {
    onclose?.();
    stop();
  };

  // A failure does not end the server: few clients show why a server died, but all show why a call failed.
  firstIndex.run({ info: note, warn: note }, signal).catch((error: unknown) => {
    if (!signal.aborted) note(messageOf(error));
  });
  await stopped;
  await connection.close();
}
