import { CONTRACT_READERS } from '../contracts/readers.ts';
import { GUARDS } from '../languages/guards.ts';
import { importSourceReader } from '../languages/import-sources.ts';
import { conventionsOf } from '../languages/paths.ts';
import { scenarioReader } from '../languages/scenarios.ts';
import { signReader } from '../languages/signs.ts';
import { spelledReader } from '../languages/spelled.ts';
import type { TopicReader } from '../languages/topic-reader.ts';

/** Every topic that is stored. Raise `FACTS_VERSION` when one is added, or would give other values. */
export const TOPIC_READERS: readonly TopicReader[] = [
  ...CONTRACT_READERS,
  signReader,
  importSourceReader,
  spelledReader,
  scenarioReader,
  { topic: GUARDS, read: (file) => file.syntax && conventionsOf(file).guardsIn?.(file, file.syntax) },
];
