import type { TopicReader } from '../languages/topic-reader.ts';
import { httpReader } from './http/read.ts';

const READERS: readonly TopicReader[] = [httpReader];

/** Reads the facts that `KINDS` join. Vendored and minified files have none. */
export const CONTRACT_READERS = READERS.map((reader): TopicReader => ({
  topic: reader.topic,
  read: (file) => (/^(vendored|minified|too_large)$/.test(file.status) ? undefined : reader.read(file)),
}));
