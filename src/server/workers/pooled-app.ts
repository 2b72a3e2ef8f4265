import { createImpact } from '../../agent/impact.ts';
import type { App } from '../../app.ts';
import type { Registry } from '../../tools/tool.ts';
import type { Pool } from './pool.ts';

/**
 * The app with its reading tools run by workers. The agent stays in this process, since it only waits for tools and
 * the model. So do the tools that write, since they only wait for the indexer.
 */
export function pooledApp(app: App, pool: Pool): App {
  const { settings, threads } = app;
  const reading = new Set(app.registry.tools.flatMap(({ name, effect }) => (effect === 'reads' ? name : [])));
  const registry: Registry = {
    ...app.registry,
    invoke(name, input, invocation) {
      if (!reading.has(name)) return app.registry.invoke(name, input, invocation);
      const { caller, maxCharacters, signal } = invocation;
      return pool.perform('invoke', { name, input, caller, maxCharacters }, signal);
    },
  };
  return { ...app, registry, impact: createImpact({ settings, registry, threads }) };
}
