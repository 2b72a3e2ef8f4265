import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { AftershockError } from '../model/errors.ts';
import type { Thread, Threads } from '../model/thread.ts';

// Whoever may query the database must not read conversations. So a thread lies under a hash of its id, compressed, and
// encrypted with a key made from that id. The id is random, and only the client keeps it.

/** The first byte of a sealed thread. Format 1 was plain JSON under the id itself. */
const FORMAT = 2;
const [NONCE_END, TAG_END] = [13, 29];
/** The window is wide enough to find an answer again in the exchange before. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 4, [constants.BROTLI_PARAM_LGWIN]: 22 } };
const TRIM_EVERY_MS = 60_000;
/** Threads are also trimmed once this share of their room has been written. */
const TRIM_EVERY_SHARE = 0.05;

export interface SealedThread {
  key: string;
  repo: string;
  expiresAt: number;
  bytes: Uint8Array;
}

/** What a database must do to hold threads. */
export interface ThreadTable {
  get(key: string): Promise<Uint8Array | undefined>;
  put(rows: readonly SealedThread[]): Promise<void>;
  delete(key: string): Promise<void>;
  /** Deletes what has expired, and then the next to expire until the rest fit. */
  trim(maxBytes: number): Promise<void>;
  /** Hands the JSON of format 1 threads to `adopt`, a batch at a time, and deletes them after it. */
  drainPlain(adopt: (threads: string[]) => Promise<void>): Promise<void>;
}

const derive = (id: string, purpose: string) => Buffer.from(hkdfSync('sha256', id, 'aftershock thread', purpose, 32));
const keyOf = (id: string) => derive(id, 'name').toString('base64url');

async function seal(thread: Thread): Promise<SealedThread> {
  const { id, repo, expiresAt } = thread;
  const nonce = randomBytes(NONCE_END - 1);
  const cipher = createCipheriv('aes-256-gcm', derive(id, 'secret'), nonce);
  const body = [cipher.update(await promisify(brotliCompress)(JSON.stringify(thread), BROTLI)), cipher.final()];
  return {
    key: keyOf(id),
    repo,
    expiresAt,
    bytes: Buffer.concat([Buffer.of(FORMAT), nonce, cipher.getAuthTag(), ...body]),
  };
}

async function unseal(id: string, bytes: Uint8Array): Promise<Thread> {
  if (Number(bytes[0]) > FORMAT) {
    throw new AftershockError('store_too_new', 'A newer release of Aftershock wrote this thread. Upgrade Aftershock.');
  }
  try {
    const cipher = createDecipheriv('aes-256-gcm', derive(id, 'secret'), bytes.subarray(1, NONCE_END));
    cipher.setAuthTag(bytes.subarray(NONCE_END, TAG_END));
    const body = Buffer.concat([cipher.update(bytes.subarray(TAG_END)), cipher.final()]);
    return JSON.parse(String(await promisify(brotliDecompress)(body))) as Thread;
  } catch (cause) {
    throw new AftershockError('store_damaged', 'This thread is damaged. Start a new one.', { cause });
  }
}

export function sealedThreads(table: ThreadTable, maxBytes = Infinity): Threads & { sealPlain(): Promise<void> } {
  let sinceTrim = { at: 0, bytes: 0 };
  let sealing: Promise<void> | undefined;

  async function adopt(plain: string[]): Promise<void> {
    const threads = plain.map((json) => JSON.parse(json) as Thread);
    await table.put(await Promise.all(threads.map(seal)));
  }
  /** It runs again and again, since a replica of the older release may still be writing. */
  const sealPlain = () => (sealing ??= table.drainPlain(adopt).finally(() => (sealing = undefined)));

  return {
    sealPlain,
    async get(id) {
      const bytes = (await table.get(keyOf(id))) ?? (await sealPlain().then(() => table.get(keyOf(id))));
      const thread = bytes && (await unseal(id, bytes));
      return thread && thread.expiresAt > Date.now() ? thread : undefined;
    },
    async put(thread) {
      const sealed = await seal(thread);
      await table.put([sealed]);
      sinceTrim.bytes += sealed.bytes.length;
      if (Date.now() - sinceTrim.at < TRIM_EVERY_MS && sinceTrim.bytes < maxBytes * TRIM_EVERY_SHARE) return;
      sinceTrim = { at: Date.now(), bytes: 0 };
      await sealPlain();
      await table.trim(Math.min(maxBytes, Number.MAX_SAFE_INTEGER));
    },
    delete: (id) => sealPlain().then(() => table.delete(keyOf(id))),
  };
}
