import type { Kind } from './contract.ts';
import { entryPoints } from './entry-points/kind.ts';
import { fields } from './fields/kind.ts';
import { graphql } from './graphql/kind.ts';
import { http } from './http/kind.ts';
import { messages } from './messages/kind.ts';
import { protobuf } from './protobuf/kind.ts';
import { settings } from './settings/kind.ts';
import { tables } from './tables/kind.ts';
import { templates } from './templates/kind.ts';

/** Every kind of contract. `readers.ts` has the other half of each, which a query need not load. */
export const KINDS: readonly Kind[] = [
  entryPoints,
  fields,
  graphql,
  http,
  messages,
  protobuf,
  settings,
  tables,
  templates,
];
