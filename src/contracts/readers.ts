import type { TopicReader } from '../languages/topic-reader.ts';
import { entryPointReader } from './entry-points/read.ts';
import { fieldReader } from './fields/read.ts';
import { graphqlReader } from './graphql/read.ts';
import { httpReader } from './http/read.ts';
import { messageReader } from './messages/read.ts';
import { protobufReader } from './protobuf/read.ts';
import { settingReader } from './settings/read.ts';
import { tableReader } from './tables/read.ts';
import { templateReader } from './templates/read.ts';

const READERS: readonly TopicReader[] = [
  entryPointReader,
  fieldReader,
  graphqlReader,
  httpReader,
  messageReader,
  protobufReader,
  settingReader,
  tableReader,
  templateReader,
];

/** Reads the facts that `KINDS` join. Vendored and minified files have none. */
export const CONTRACT_READERS = READERS.map((reader): TopicReader => ({
  topic: reader.topic,
  read: (file) => (/^(vendored|minified|too_large)$/.test(file.status) ? undefined : reader.read(file)),
}));
