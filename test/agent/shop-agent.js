import assert from 'node:assert/strict';
import { createImpact } from '../../src/agent/impact.ts';
import { LOCAL_CALLER } from '../../src/model/caller.ts';
import { readSettings } from '../../src/settings/read-settings.ts';
import { createRegistry } from '../../src/tools/registry.ts';
import { startAnthropic } from '../support/anthropic.js';
import { scratchCatalog } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';
import { shopRepo } from '../support/shop.js';

export const { catalog, store } = await scratchCatalog({ lifetime: 'command' });
export const shop = shopRepo();
shop.commit({ 'shop/long.py': Array.from({ length: 300 }, (_, line) => `SETTING_${line} = "value"\n`).join('') });
await catalog.index({ source: shop.folder });
await catalog.index({
  source: scratchRepo({ 'vault.py': 'def combination():\n    return "classified"\n' }, 'vault').folder,
});

const registry = createRegistry(catalog, { indexFolders: [], indexHosts: [], rootOf: async (folder) => folder });

export const PRICE = { symbols: ['price_of'] };

/** `ask(request, options)` on the shop. Its answer also carries the `events` that came before it. */
export function agent({ env, limits, ...parts } = {}) {
  const read = readSettings({ AFTERSHOCK_HOME: shop.folder, ...env });
  const settings = { ...read, agent: { ...read.agent, ...limits } };
  const impact = createImpact({
    settings,
    registry,
    threads: store.threads,
    ...parts,
    ...(parts.registry && { registry: parts.registry(registry) }),
  });
  return async (request, options) => {
    const events = [];
    const onEvent = (event) => {
      events.push(event);
      options?.onEvent?.(event);
    };
    return { ...(await impact({ repo: 'shop', ...request }, { caller: LOCAL_CALLER, ...options, onEvent })), events };
  };
}

/** An agent whose model follows `script`. The test fails if the API would have refused any request. */
export async function scriptedAgent(t, script, { env, ...options } = {}) {
  const api = await startAnthropic(script);
  t.after(() => {
    api.close();
    assert.deepEqual(api.refusals, []);
  });
  return { api, ask: agent({ env: { ...api.env, ...env }, ...options }) };
}

export const codesOf = (answer) => answer.warnings.map(({ code }) => code);
export const pathsOf = (rows) => rows.map(({ path }) => path);
export const dataOf = (answer, name) => answer.events.flatMap(({ event, data }) => (event === name ? data : []));
export const resultsIn = (request) => request.messages.at(-1).content.filter(({ type }) => type === 'tool_result');
export const listsOf = ({ changed, breaks, files, tests, reviewers, risk }) => ({
  changed,
  breaks,
  files,
  tests,
  reviewers,
  risk,
});
