import { after } from 'node:test';
import { createApp } from '../../src/app.ts';
import { buildServer } from '../../src/server/http/build-server.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { scratchFolder } from '../support/scratch.js';

const stops = [];
after(async () => {
  for (const stop of stops) await stop();
});

/** The real service on a free port, with these `scratchRepo`s indexed. It stops when the test file ends. */
export async function startService(repos, { env, pageFolder, adapt = (app) => app } = {}) {
  const app = await createApp(readSettings({ AFTERSHOCK_HOME: scratchFolder('home'), ...env }));
  for (const { folder } of repos) await app.catalog.index({ source: folder });
  const server = await buildServer(adapt(app), { pageFolder, log: { write() {} } });
  const url = await server.listen({ port: 0, host: '127.0.0.1' });
  stops.push(async () => {
    server.server.closeAllConnections();
    await server.close();
    await app.close();
  });
  return { app, url };
}
