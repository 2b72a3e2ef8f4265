/** A conversation. Stores keep `exchanges` as JSON and do not look inside. */
export interface Thread {
  id: string;
  /** The `id` of the caller that started it. */
  owner: string;
  repo: string;
  /** Milliseconds since 1970. An expired thread is as good as deleted. */
  expiresAt: number;
  /** What the user asked and was told, oldest first. */
  exchanges: unknown[];
}

export interface Threads {
  get(id: string): Promise<Thread | undefined>;
  put(thread: Thread): Promise<void>;
  delete(id: string): Promise<void>;
}
