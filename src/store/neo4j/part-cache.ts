import type { PartReader } from '../backend.ts';
import type { Connection } from './connection.ts';
import { readValues } from './parts.ts';

/** Parts in one reply, so that a large index does not pass through the heap whole. */
const BATCH_PARTS = 64;

/** Finds the parts that a snapshot in this process still holds, so that the next version fetches only the others. */
export class PartCache {
  readonly #connection: Connection;
  readonly #buffers = new Map<string, WeakRef<ArrayBufferLike>>();
  readonly #collected = new FinalizationRegistry<string>((key) => {
    if (!this.#buffers.get(key)?.deref()) this.#buffers.delete(key);
  });

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** `known` holds parts that need not be fetched. */
  reader(repo: string, known = new Map<string, Uint8Array>()): PartReader {
    return {
      read: async (keys) => {
        const parts = new Map<string, Uint8Array>();
        for (const key of keys) {
          const buffer = this.#buffers.get(`${key}${repo}`)?.deref();
          const part = known.get(key) ?? (buffer && new Uint8Array(buffer));
          if (part) parts.set(key, part);
        }
        const missing = keys.filter((key) => !parts.has(key));
        for (let at = 0; at < missing.length; at += BATCH_PARTS) {
          for (const [key, value] of await readValues(this.#connection, repo, missing.slice(at, at + BATCH_PARTS))) {
            const part = new Uint8Array(Buffer.from(value, 'base64'));
            parts.set(key, part);
            this.#buffers.set(`${key}${repo}`, new WeakRef(part.buffer));
            this.#collected.register(part.buffer, `${key}${repo}`);
          }
        }
        return parts;
      },
    };
  }
}
