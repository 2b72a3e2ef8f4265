import { z } from 'zod';
import { counted, limitField, listFields, repoField } from './repository-tool.ts';
import { defineTool } from './tool.ts';

export const graphQuery = defineTool({
  name: 'graph_query',
  description:
    'Runs read-only Cypher on Neo4j, for a question that no other tool answers. graph_schema gives the labels. It may take 10 s, and can neither load files nor call procedures.',
  effect: 'reads',
  wholeStore: true,
  input: z.strictObject({
    cypher: z.string().min(1).max(20_000).describe('One query that only reads.'),
    parameters: z.record(z.string(), z.unknown()).optional().describe('The values of its $names.'),
    repo: repoField.describe('The value of $repo. May be left out when only one repository is served.'),
    limit: limitField(200),
  }),
  output: z.object({
    columns: z.array(z.string()),
    rows: z.array(z.array(z.unknown())).describe('The values of each row, in the order of `columns`.'),
    ...listFields,
    total: z.int().describe('How many were found. The query stops one past the limit.'),
  }),
  async run({ cypher, parameters = {}, limit }, context) {
    const store = context.cypher();
    const repo = /\$repo\b/.test(cypher) && !('repo' in parameters) ? { repo: (await context.manifest()).name } : {};
    const result = await store.query({ cypher, parameters: { ...parameters, ...repo }, limit });
    return { ...result, total: result.rows.length + Number(result.truncated) };
  },
  summarize: ({ rows }) => counted(rows.length, 'row'),
});
