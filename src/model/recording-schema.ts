// Apart from recording.ts, so that a command which validates no recording need not load zod.
import { z } from 'zod';

const text = z.string().max(8192);
/** Positions in `keys`, as `packSet` writes them. */
const keySet = z.base64();
const count = z.int().min(0);
const seconds = z.number().min(0);

/** What a repository's tests executed and read. It is stored, written by `--out` and uploaded in this one shape. */
export const RecordingSchema = z.object({
  format: z.literal(1),
  /** Symbol ids, and the paths of files that were read. */
  keys: z.array(text),
  /** The code as it was at the newest run: each symbol's name, and hashes of its text and of what it uses. */
  code: z.array(z.object({ path: text, hash: text, symbols: z.array(z.tuple([text, text, text])) })),
  /** Oldest first. `changed` holds what changed between a run and the newest. */
  runs: z.array(z.object({ at: z.iso.datetime(), commit: text.nullable(), changed: keySet })),
  tests: z.array(
    z.object({
      path: text,
      /** A position in `runs`. */
      run: count,
      ran: keySet,
      /** Its tests that were left out, were skipped or failed. With `all`, nothing can be ruled out for the file. */
      unfinished: z.union([z.literal('all'), z.array(text)]),
      /** It had a process to itself, so no other file's cache hid anything from it. */
      alone: z.boolean(),
      /** It started processes, and they were recorded. */
      children: z.boolean(),
      cases: z.array(z.object({ name: text, ran: keySet, seconds })),
    }),
  ),
  /** What ran while a module was imported, in a process that several test files shared. */
  loads: z.array(z.object({ path: text, ran: keySet })),
  results: z.array(z.object({ path: text, seconds, runs: count, failures: count })),
});
