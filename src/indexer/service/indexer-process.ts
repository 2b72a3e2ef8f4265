import { connect } from '../../model/connect.ts';
import type { Progress } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { liveWithParent } from '../../model/start-process.ts';
import { openStore } from '../../store/open-store.ts';
import type { Store } from '../../store/store.ts';
import { runJob } from '../pipeline/run-job.ts';
import { throttled } from '../throttled.ts';
import type { IndexerCalls, ServiceCalls } from './background-indexer.ts';

liveWithParent();

const running = new Map<number, AbortController>();
let opening: Promise<Store> | undefined;

function ownStore(settings: Settings): Promise<Store> {
  opening ??= openStore(settings).catch((error: unknown) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

const service = connect<ServiceCalls, IndexerCalls>(process, {
  async run(id, job, settings) {
    const controller = new AbortController();
    running.set(id, controller);
    const onProgress = throttled((progress: Progress): void => void service.progress.asEvent(id, progress));
    try {
      return await runJob(job, settings, await ownStore(settings), { signal: controller.signal, onProgress });
    } finally {
      running.delete(id);
    }
  },
  stop: (id) => running.get(id)?.abort(),
  async close() {
    await (await opening)?.close();
  },
});
