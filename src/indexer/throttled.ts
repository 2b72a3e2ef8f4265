import type { Progress } from '../model/repository.ts';

const INTERVAL_MS = 100;

/** Passes on the start and the end of each phase, and at most ten steps a second between them. */
export function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let last = { phase: '', at: 0 };
  return (progress) => {
    const at = performance.now();
    if (progress.phase === last.phase && progress.done !== progress.total && at - last.at < INTERVAL_MS) return;
    last = { phase: progress.phase, at };
    report(progress);
  };
}
