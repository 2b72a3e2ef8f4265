import { randomUUID } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { AftershockError } from '../../model/errors.ts';
import { type Recording, RECORDING_FORMAT, type Recordings } from '../../model/recording.ts';

export interface StoredRecording {
  format: number;
  /** New with every write. */
  stamp: string;
  bytes: Uint8Array;
}

/** What a database must do to hold recordings. */
export interface RecordingRows {
  stamp(repo: string): Promise<string | undefined>;
  read(repo: string): Promise<StoredRecording | undefined>;
  /** Holds the lock from the read to the write. */
  swap(
    repo: string,
    change: (stored: StoredRecording | undefined) => StoredRecording & { recording: Recording },
  ): Promise<void>;
}

/** Of compressed recordings, which take about ten times that once read. */
const MOST_CACHED_BYTES = 2 ** 26;

export const damagedRecording = (repo: string, cause: unknown): AftershockError =>
  new AftershockError('store_damaged', `The recording of ${repo} is damaged. Record again to replace it.`, { cause });

function decode(repo: string, { format, bytes }: StoredRecording): Recording {
  if (format > RECORDING_FORMAT) {
    const message = `The recording of ${repo} has format ${format}, and this release of Aftershock reads up to format ${RECORDING_FORMAT}. Upgrade Aftershock.`;
    throw new AftershockError('store_too_new', message);
  }
  try {
    return JSON.parse(gunzipSync(bytes).toString()) as Recording;
  } catch (cause) {
    throw damagedRecording(repo, cause);
  }
}

function unlessDamaged(repo: string, stored: StoredRecording): Recording | undefined {
  try {
    return decode(repo, stored);
  } catch (error) {
    if (error instanceof AftershockError && error.code === 'store_damaged') return undefined;
    throw error;
  }
}

export function recordingsIn(rows: RecordingRows): Recordings {
  const known = new LRUCache<string, { stamp: string; recording: Recording }>({ maxSize: MOST_CACHED_BYTES });
  return {
    async get(repo) {
      const [stamp, cached] = [await rows.stamp(repo), known.get(repo)];
      if (stamp === undefined) return undefined;
      if (cached?.stamp === stamp) return cached.recording;
      const stored = await rows.read(repo);
      if (!stored) return undefined;
      const recording = decode(repo, stored);
      known.set(repo, { stamp: stored.stamp, recording }, { size: Math.min(stored.bytes.length, MOST_CACHED_BYTES) });
      return recording;
    },
    update: (repo, change) =>
      rows.swap(repo, (stored) => {
        const recording = change(stored && unlessDamaged(repo, stored));
        return { format: RECORDING_FORMAT, stamp: randomUUID(), bytes: gzipSync(JSON.stringify(recording)), recording };
      }),
  };
}
