const STOP_SIGNALS = ['SIGTERM', 'SIGINT'] as const;

/** A server's wish to stop: by `stop`, SIGTERM or SIGINT. After that, a signal ends the process at once. */
export function stopRequest(): { signal: AbortSignal; stopped: Promise<unknown>; stop: () => void } {
  const controller = new AbortController();
  const { signal } = controller;
  function stop(): void {
    for (const name of STOP_SIGNALS) process.off(name, stop);
    controller.abort();
  }
  for (const name of STOP_SIGNALS) process.on(name, stop);
  return { signal, stop, stopped: new Promise((resolve) => signal.addEventListener('abort', resolve)) };
}
