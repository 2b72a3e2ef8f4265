import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { COMMAND } from '../server/service.js';
import { cleanEnv } from '../support/cli.js';

/** The official client. `modern` speaks the 2026 protocol, in place of the 2025 handshake. */
async function connect(transport, modern) {
  const client = new Client(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode: modern ? { pin: '2026-07-28' } : 'legacy' } },
  );
  await client.connect(transport);
  return client;
}

export function connectOverHttp(url, { key, modern } = {}) {
  const requestInit = { headers: key ? { authorization: `Bearer ${key}` } : {} };
  return connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }), modern);
}

export function connectOverStdio(sources, { env, modern } = {}) {
  const server = {
    command: process.execPath,
    args: [COMMAND, 'mcp', ...sources],
    env: cleanEnv(env),
    stderr: 'ignore',
  };
  return connect(new StdioClientTransport(server), modern);
}
