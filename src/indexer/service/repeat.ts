/** Runs `work` again and again, `intervalMs` after each run ends, until the function it gives is called. */
export function repeat(intervalMs: number, work: () => Promise<void>): () => void {
  let timer: NodeJS.Timeout | undefined;
  const schedule = () => {
    timer = setTimeout(() => void work().finally(() => timer && schedule()), intervalMs).unref();
  };
  schedule();
  return () => {
    clearTimeout(timer);
    timer = undefined;
  };
}
