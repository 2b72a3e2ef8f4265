import { buildServer } from '../../src/server/http/build-server.ts';
import { TOOLS } from '../../src/tools/all.ts';
import { scriptedApp } from './scripted-app.js';

export const RELEASED = new URL('fixtures/openapi.json', import.meta.url);

/** The OpenAPI document of the source as it stands. */
export async function currentDocument() {
  const server = await buildServer(scriptedApp({ registry: { tools: TOOLS } }));
  await server.ready();
  const document = JSON.parse(JSON.stringify(server.swagger()));
  await server.close();
  return document;
}
