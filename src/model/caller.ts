/** Who is asking, and what they may touch. */
export interface Caller {
  /** Owns the threads that it starts. Never the key itself. */
  id: string;
  /** Absent: every repository. */
  repos?: readonly string[];
  write: boolean;
  /** Came over the network, so it may index only the folders and hosts that the settings allow. */
  remote: boolean;
}

/** The person at the terminal, or the program that started this process. */
export const LOCAL_CALLER: Caller = { id: 'local', write: true, remote: false };
