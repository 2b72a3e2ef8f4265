import { z } from 'zod';

/** What some code executed and read. Paths are absolute, or run from the repository's root. */
const Hits = {
  /** By file, a line in each function that ran. Line 0 is the file's top level. */
  ran: z.record(z.string(), z.array(z.number())).default({}),
  read: z.array(z.string()).default([]),
  /** Code ran that could not be traced to its source, such as a bundle with no source map. */
  blind: z.boolean().optional(),
};

/**
 * One line of the file that a probe writes for each process. Times are milliseconds since 1970. Lines may repeat a
 * test, and then add up.
 */
export const TraceLine = z.discriminatedUnion('is', [
  /** `main` is its script. If that is a test file, the process is a run of it; with `*`, of each test file that it enters. */
  z.object({ is: z.literal('start'), at: z.number(), parent: z.string().nullish(), main: z.string().nullish() }),
  z.object({ is: z.literal('end'), at: z.number(), failed: z.boolean().optional() }),
  z.object({
    is: z.literal('test'),
    file: z.string(),
    /** Absent where the whole file is meant. */
    name: z.string().nullish(),
    /** Absent on a line that only adds hits. */
    outcome: z.enum(['passed', 'failed', 'skipped']).nullish(),
    from: z.number().optional(),
    to: z.number().optional(),
    /** Its file got modules of its own, although the process ran others. */
    alone: z.boolean().optional(),
    /** The `shared` work that it depends on. */
    uses: z.array(z.string()).default([]),
    ...Hits,
  }),
  /** Done once for many tests: a session's fixture, a cached function. */
  z.object({ is: z.literal('shared'), id: z.string(), uses: z.array(z.string()).default([]), ...Hits }),
  z.object({ is: z.literal('load'), file: z.string(), ...Hits }),
  /** Outside any test. */
  z.object({ is: z.literal('loose'), ...Hits }),
]);

export type TraceLine = z.infer<typeof TraceLine>;
export type Hits = Pick<Extract<TraceLine, { is: 'loose' }>, keyof typeof Hits>;

/** What one process, or one thread with a heap of its own, has written. */
export interface Trace {
  id: string;
  lines: TraceLine[];
  /** When it was last seen alive, if it did not end by itself. */
  lastSeen?: number;
}
