import { parentPort } from 'node:worker_threads';
import { type FileToRead, readFile, type ReadResult } from './read-file.ts';

let previous = Promise.resolve();

// Answers go out in the order of the questions. A failure is left unhandled, which ends the thread with that error.
parentPort?.on('message', ({ root, batch }: { root: string; batch: FileToRead[] }) => {
  previous = previous.then(async () => {
    const results: ReadResult[] = [];
    for (const file of batch) results.push(await readFile(root, file));
    const buffers = results.flatMap((result) => (typeof result === 'string' ? [] : [result.text.buffer]));
    parentPort?.postMessage(results, buffers);
  });
});
