import type { VoyageSettings } from '../model/settings.ts';
import { BATCH_BYTES, inBatches, type Passage } from './passages.ts';
import { embedTexts, TooManyTokens } from './voyage.ts';

const REQUESTS_AT_ONCE = 4;
/** A key with no payment method gets 10,000 tokens and 3 requests a minute. Code has 3 to 4 bytes a token. */
const LIMITED_BYTES = 24_000;
/** One passage may be this long, so smaller batches would not help. */
const FEWEST_BYTES = 6000;
/** At that rate a large repository takes hours, for which no index should wait. */
const LIMITED_PATIENCE_MS = 150_000;

/**
 * Sends passages in large batches, several at once. Once Voyage refuses one for its size or rate, the rest of the run
 * goes in small batches, one at a time, which are halved whenever waiting does not help either.
 */
export function pacedEmbedder(voyage: VoyageSettings, signal: AbortSignal, spend: (tokens: number) => void) {
  let bytes = BATCH_BYTES;
  let limited: { cause: string; until: number } | undefined;

  return async function embed(passages: readonly Passage[], vectors: Map<string, Int8Array>): Promise<void> {
    const batches = inBatches(
      passages.filter(({ key }) => !vectors.has(key)),
      bytes,
    );
    const before = bytes;
    async function send(): Promise<void> {
      for (let batch; bytes === before && (batch = batches.shift());) {
        if (limited && performance.now() > limited.until) throw new Error(limited.cause);
        try {
          const texts = batch.map(({ text }) => text);
          const reply = await embedTexts(voyage, texts, 'document', signal, { waitOutLimit: before < BATCH_BYTES });
          spend(reply.tokens);
          batch.forEach(({ key }, index) => reply.vectors[index] && vectors.set(key, reply.vectors[index]));
        } catch (error) {
          if (!(error instanceof TooManyTokens) || signal.aborted || before <= FEWEST_BYTES) throw error;
          limited ??= { cause: error.message, until: performance.now() + LIMITED_PATIENCE_MS };
          bytes = Math.min(LIMITED_BYTES, before / 2);
        }
      }
    }
    const outcomes = await Promise.allSettled(Array.from({ length: limited ? 1 : REQUESTS_AT_ONCE }, send));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
    if (bytes < before) await embed(passages, vectors);
  };
}
