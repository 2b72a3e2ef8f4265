import { AftershockError, messageOf } from '../../model/errors.ts';
import type { Progress } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { liveWithParent } from '../../model/start-process.ts';
import { openStore } from '../../store/open-store.ts';
import type { Store } from '../../store/store.ts';
import { type Job, runJob } from '../pipeline/run-job.ts';
import { throttled } from '../throttled.ts';
import type { FromIndexer, ToIndexer } from './messages.ts';

liveWithParent();

const running = new Map<number, AbortController>();
let opening: Promise<Store> | undefined;

const send = (message: FromIndexer) => process.send?.(message, () => {});

function ownStore(settings: Settings): Promise<Store> {
  opening ??= openStore(settings).catch((error: unknown) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

async function run(id: number, job: Job, settings: Settings): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const onProgress = throttled((progress: Progress) => send({ type: 'progress', id, progress }));
  try {
    const result = await runJob(job, settings, await ownStore(settings), { signal: controller.signal, onProgress });
    send({ type: 'done', id, result });
  } catch (error) {
    const code = error instanceof AftershockError ? error.code : undefined;
    send({
      type: 'failed',
      id,
      message: messageOf(error),
      stack: error instanceof Error ? error.stack : undefined,
      code,
    });
  } finally {
    running.delete(id);
  }
}

async function close(): Promise<void> {
  await (await opening)?.close();
  process.disconnect?.();
}

process.on('message', (message: ToIndexer) => {
  if (message.type === 'run') void run(message.id, message.job, message.settings);
  else if (message.type === 'stop') running.get(message.id)?.abort();
  else void close();
});
