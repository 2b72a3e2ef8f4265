import { setImmediate as nextTurn } from 'node:timers/promises';
import { openCatalog, registryOf } from '../../app.ts';
import { connect } from '../../model/connect.ts';
import { liveWithParent } from '../../model/start-process.ts';
import { activeSpan, underSpan } from '../../telemetry/span.ts';
import { startTelemetry } from '../../telemetry/start.ts';
import type { FrontCalls, WorkerCalls } from './channel.ts';
import { performOn } from './tasks.ts';

/** Most answers take less, and have the worker to themselves. */
const LONG_MS = 250;

liveWithParent();

/** The running tasks whose askers still wait. */
const wanted = new Set<number>();

const front = connect<FrontCalls, WorkerCalls>(process, {
  async perform(id, { name, input, span }) {
    wanted.add(id);
    const timer = setTimeout(() => void front.paused.asEvent(id), LONG_MS);
    try {
      const catalog = catalogFor(id);
      const registry = await registryOf(catalog, settings);
      const perform = performOn({ settings, catalog, registry, recordings: parts.store.recordings });
      return await underSpan(span, () => perform(name, input));
    } finally {
      clearTimeout(timer);
      wanted.delete(id);
    }
  },
  cancel: (id) => void wanted.delete(id),
  unload: (repo) => parts.catalog.unload(repo),
  async close() {
    await Promise.all([parts.close(), telemetry.shutdown()]);
  },
});

const settings = await front.settings();
// All that is measured happens in the process that answers HTTP.
const telemetry = await startTelemetry({ ...process.env, OTEL_METRICS_EXPORTER: 'none' });
const parts = await openCatalog(settings, {
  role: 'reader',
  standing: (repo, aside) => front.standing(repo, aside, activeSpan()),
});

/** The catalog for one task, which ends that task at its next step once it is cancelled. */
function catalogFor(id: number): typeof parts.catalog {
  const { catalog } = parts;
  function throwIfCancelled(): void {
    if (!wanted.has(id)) throw new DOMException('The client has left.', 'AbortError');
  }
  async function checkpoint(): Promise<void> {
    // Two turns of the event loop enclose one poll, which reads the messages that have come.
    await nextTurn();
    await nextTurn();
    throwIfCancelled();
  }
  return {
    ...catalog,
    async open(name, options) {
      const repository = await catalog.open(name, options);
      throwIfCancelled();
      return { ...repository, checkpoint };
    },
    survey: (name, work) =>
      catalog.survey(name, (survey) => {
        throwIfCancelled();
        return work(survey);
      }),
  };
}

await front.ready();
