import type { z } from 'zod';
import type { SymbolId } from './graph.ts';
import type { RecordingSchema } from './recording-schema.ts';
import { at } from './sure.ts';

/** Raise it when an older release could misread a recording, and keep reading the older formats. */
export const RECORDING_FORMAT: Recording['format'] = 1;

export type Recording = z.infer<typeof RecordingSchema>;

/** Each repository's recording. It is the user's data, and no part of an index: rebuilding that leaves it alone. */
export interface Recordings {
  /** Gives the same object for as long as the recording stays the same. */
  get(repo: string): Promise<Recording | undefined>;
  /** Replaces it under a lock, so that shards which finish together lose nothing. */
  update(repo: string, change: (stored: Recording | undefined) => Recording): Promise<void>;
}

/** The gaps between the sorted numbers, seven bits a byte. */
export function packSet(ids: Iterable<number>): string {
  const bytes: number[] = [];
  let last = 0;
  for (const id of Uint32Array.from(ids).sort()) {
    let gap = id - last;
    for (; gap > 127; gap >>>= 7) bytes.push(128 | (gap & 127));
    bytes.push(gap);
    last = id;
  }
  return Buffer.from(bytes).toString('base64');
}

export function unpackSet(packed: string): number[] {
  const ids: number[] = [];
  let [id, scale] = [0, 1];
  for (const byte of Buffer.from(packed, 'base64')) {
    id += (byte & 127) * scale;
    scale = byte > 127 ? scale * 128 : 1;
    if (scale === 1) ids.push(id);
  }
  return ids;
}

export const keysIn = ({ keys }: Recording, packed: string): string[] => unpackSet(packed).map((id) => at(keys, id));

/** A path may hold `#` too, so the key of a file that was read is marked. */
export const readKey = (path: string): string => `/${path}`;
export const isReadKey = (key: string): boolean => key.startsWith('/');

export interface Execution {
  test: string;
  ran: SymbolId[];
  read: string[];
  seconds: number | undefined;
}

export function* executionsOf(recording: Recording): Iterable<Execution> {
  const times = new Map(recording.results.map((result) => [result.path, result.seconds]));
  for (const { path, ran } of recording.tests) {
    const keys = keysIn(recording, ran);
    const read = keys.filter(isReadKey).map((key) => key.slice(1));
    yield { test: path, ran: keys.filter((key) => !isReadKey(key)), read, seconds: times.get(path) };
  }
}
