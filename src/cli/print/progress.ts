import type { Progress } from '../../model/repository.ts';

const CLEAR_LINE = '\r\u001B[K';
/** Work that ends sooner than this shows nothing. */
const QUIET_MS = 400;

/** Progress on standard error: one redrawn line on a terminal, and a line every few seconds in a log. */
export function progressLine(): { show: (progress: Progress) => void; clear: () => void } {
  const live = process.stderr.isTTY;
  let due = performance.now() + (live ? QUIET_MS : 2000);
  let drawn = false;
  return {
    show: ({ phase, done, total }) => {
      if (performance.now() < due) return;
      due = performance.now() + (live ? 80 : 5000);
      const text = total > 0 ? `${phase}: ${done} of ${total}` : `${phase}…`;
      process.stderr.write(live ? CLEAR_LINE + text : `${text}\n`);
      drawn = live;
    },
    clear: () => {
      if (drawn) process.stderr.write(CLEAR_LINE);
      drawn = false;
    },
  };
}
