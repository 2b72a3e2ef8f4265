import { parentPort } from 'node:worker_threads';
import { type FileToRead, readFile, type Reading } from './read-file.ts';

let previous = Promise.resolve();

// Answers go out in the order of the questions. A failure is left unhandled, which ends the thread with that error.
parentPort?.on('message', ({ root, batch }: { root: string; batch: FileToRead[] }) => {
  previous = previous.then(async () => {
    const readings: Reading[] = [];
    for (const file of batch) readings.push(await readFile(root, file));
    const buffers = readings.flatMap((reading) => (typeof reading === 'string' ? [] : [reading.text.buffer]));
    parentPort?.postMessage(readings, buffers);
  });
});
