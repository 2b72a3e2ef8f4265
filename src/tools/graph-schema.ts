import { z } from 'zod';
import { counted, repoField } from './repository-tool.ts';
import { defineTool } from './tool.ts';

const names = z.array(z.string());

export const graphSchema = defineTool({
  name: 'graph_schema',
  description: 'The labels and relations of the graph on Neo4j, with their properties. Read it before graph_query.',
  effect: 'reads',
  wholeStore: true,
  input: z.strictObject({ repo: repoField }),
  output: z.object({
    labels: z.array(z.object({ label: z.string(), properties: names })),
    relations: z.array(z.object({ type: z.string(), from: z.string(), to: z.string(), properties: names })),
    notes: names,
  }),
  run: async (_input, context) => context.cypher().schema,
  summarize: ({ labels, relations }) => `${counted(labels.length, 'label')}, ${counted(relations.length, 'relation')}`,
});
