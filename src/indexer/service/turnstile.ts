import { setImmediate } from 'node:timers/promises';

/**
 * Lets one caller go on in each turn of the event loop, in the order of their coming. An answer is worked out without
 * a pause, so fifty that began in one turn would keep a health check waiting until the last had ended.
 */
export function turnstile(): () => Promise<void> {
  let last = Promise.resolve();
  return () => (last = last.then(() => setImmediate()));
}
