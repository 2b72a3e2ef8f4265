import { parentPort, workerData } from 'node:worker_threads';
import { AftershockError, messageOf } from '../../model/errors.ts';
import { giveWay } from '../../model/give-way.ts';
import type { Progress } from '../../model/repository.ts';
import type { Settings } from '../../model/settings.ts';
import { openStore } from '../../store/open-store.ts';
import type { Store } from '../../store/store.ts';
import { type Job, runJob } from '../pipeline/run-job.ts';
import { throttled } from '../throttled.ts';
import type { FromThread, ToThread } from './messages.ts';

giveWay();
const settings: Settings = workerData;
const running = new Map<number, AbortController>();
let opening: Promise<Store> | undefined;

const send = (message: FromThread) => parentPort?.postMessage(message);

function ownStore(): Promise<Store> {
  opening ??= openStore(settings).catch((error: unknown) => {
    opening = undefined;
    throw error;
  });
  return opening;
}

async function run(id: number, job: Job): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  const onProgress = throttled((progress: Progress) => send({ type: 'progress', id, progress }));
  try {
    const result = await runJob(job, settings, await ownStore(), { signal: controller.signal, onProgress });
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
  parentPort?.close();
}

parentPort?.on('message', (message: ToThread) => {
  if (message.type === 'run') void run(message.id, message.job);
  else if (message.type === 'stop') running.get(message.id)?.abort();
  else void close();
});
