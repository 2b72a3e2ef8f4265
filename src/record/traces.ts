import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Trace, TraceLine } from './trace.ts';

const POLL_MS = 100;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A process that is killed cannot say when it ended, so this looks. Each trace's name starts with its process id. */
export function watchTraces(folder: string): { stop(): Iterable<Trace> } {
  const ended = new Map<string, number>();
  const timer = setInterval(() => {
    for (const id of readdirSync(folder))
      if (!ended.has(id) && !isAlive(Number.parseInt(id))) ended.set(id, Date.now());
  }, POLL_MS).unref();

  function* read(): Iterable<Trace> {
    for (const id of readdirSync(folder)) {
      // The last line is empty, or was cut short by a crash.
      const lines = readFileSync(join(folder, id), 'utf8').split('\n').slice(0, -1);
      yield { id, lines: lines.map((line) => TraceLine.parse(JSON.parse(line))), lastSeen: ended.get(id) };
    }
  }
  return {
    stop() {
      clearInterval(timer);
      return read();
    },
  };
}
