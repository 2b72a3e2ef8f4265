import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { Caller } from '../model/caller.ts';
import { AftershockError, messageOf } from '../model/errors.ts';
import { ChangeRequest, ImpactAnswer, ImpactRequest, Supposition } from '../model/impact.ts';
import type { Thread, Threads } from '../model/thread.ts';

export const KEPT_EXCHANGES = 50;
/** Every follow-up reads and writes the whole thread, so one of huge answers keeps fewer. */
const KEPT_CHARACTERS = 20_000_000;

export const Exchange = z.object({
  at: z.iso.datetime(),
  request: ImpactRequest,
  change: ChangeRequest.optional().describe('The change that was judged, which a follow-up continues with.'),
  reading: z
    .object({ text: z.string(), intents: z.array(z.string()), edit: Supposition.shape.edit.optional() })
    .optional()
    .describe('How the question was understood, for a follow-up that leans on it.'),
  stopped: z.boolean().optional().describe("The client left before the end, so the answer is the graph's draft."),
  answer: ImpactAnswer,
});

export const ThreadView = z.object({
  id: z.string(),
  repo: z.string(),
  expiresAt: z.iso.datetime(),
  exchanges: z.array(Exchange).describe(`Oldest first; the last ${KEPT_EXCHANGES}.`),
});

export type Exchange = z.infer<typeof Exchange>;
export type ThreadView = z.infer<typeof ThreadView>;

/** For each store, the last write of each thread that has not finished yet. These never reject. */
const writing = new WeakMap<Threads, Map<string, Promise<void>>>();

function writesTo(threads: Threads): Map<string, Promise<void>> {
  const writes = writing.get(threads) ?? new Map<string, Promise<void>>();
  writing.set(threads, writes);
  return writes;
}

async function ownThread(threads: Threads, id: string, caller: Caller): Promise<Thread> {
  await writesTo(threads).get(id);
  const thread = await threads.get(id);
  if (thread?.owner === caller.id && thread.expiresAt > Date.now() && (caller.repos?.includes(thread.repo) ?? true)) {
    return thread;
  }
  // Another key's thread gets the same reply as one that never was.
  throw new AftershockError(
    'unknown_thread',
    `There is no thread ${JSON.stringify(id)}. It may have expired; start a new one.`,
  );
}

export async function readThread(threads: Threads, id: string, caller: Caller): Promise<ThreadView> {
  const { repo, expiresAt, exchanges } = await ownThread(threads, id, caller);
  // An exchange that a newer replica wrote may have a shape that this one cannot read. It stays in the store.
  const readable = exchanges.flatMap((exchange) => Exchange.safeParse(exchange).data ?? []);
  return { id, repo, expiresAt: new Date(expiresAt).toISOString(), exchanges: readable };
}

export async function deleteThread(threads: Threads, id: string, caller: Caller): Promise<void> {
  await ownThread(threads, id, caller);
  await threads.delete(id);
}

/** Writes to one thread run in turn, so two follow-ups at once are both kept. */
function inTurn(threads: Threads, id: string, write: () => Promise<void>): Promise<void> {
  const writes = writesTo(threads);
  const written = (writes.get(id) ?? Promise.resolve()).then(write);
  const settled = Promise.allSettled([written]).then(() => {
    if (writes.get(id) === settled) writes.delete(id);
  });
  writes.set(id, settled);
  return written;
}

type ThreadHead = Pick<Thread, 'id' | 'owner' | 'repo' | 'expiresAt'>;

export function startThread(threads: Threads, head: ThreadHead, exchange: Exchange): Promise<void> {
  const thread = { ...head, exchanges: [exchange] };
  return inTurn(threads, head.id, async () => {
    await nextTurn();
    await threads.put(thread);
  });
}

/** For a write that nobody waits for. A read in this process does. */
export function inBackground(write: Promise<void>): void {
  write.catch((error: unknown) => {
    process.emitWarning(`A thread was not saved, so it cannot be continued: ${messageOf(error)}`);
  });
}

function newest(exchanges: unknown[]): unknown[] {
  let size = 0;
  const fits = (exchange: unknown, age: number) =>
    (size += JSON.stringify(exchange).length) <= KEPT_CHARACTERS || age === 0;
  return exchanges.slice(-KEPT_EXCHANGES).reverse().filter(fits).reverse();
}

export function continueThread(threads: Threads, head: ThreadHead, exchange: Exchange): Promise<void> {
  return inTurn(threads, head.id, async () => {
    const thread = await threads.get(head.id);
    if (!thread) throw new AftershockError('unknown_thread', 'It was deleted while the answer was being made.');
    await threads.put({ ...thread, ...head, exchanges: newest([...thread.exchanges, exchange]) });
  });
}

/** Resolves when no write is under way. Call it before closing the store. */
export async function flushThreads(threads: Threads): Promise<void> {
  await Promise.all(writesTo(threads).values());
}
