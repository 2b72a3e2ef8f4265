import { z } from 'zod';
import { findFile, normalizePath } from '../search/find-file.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields, name } from './repository-tool.ts';

export const listFiles = defineRepositoryTool({
  name: 'list_files',
  description: "The repository's indexed files, all or some.",
  input: {
    match: z.string().max(4096).optional().describe('Only paths that hold this text, in any case.'),
    paths: z.array(name).max(1000).optional().describe('Only these files. The end of a path will do.'),
    limit: limitField(200),
  },
  output: { files: z.array(z.object({ path: z.string(), source: z.boolean(), test: z.boolean() })), ...listFields },
  run({ match = '', paths, limit }, { graph, root }) {
    const wanted = paths?.map((input) => ({
      exact: findFile(graph, input, root),
      end: `/${normalizePath(input, root)}`,
    }));
    const part = match.toLowerCase();
    const found = graph.files.filter(
      ({ path }) =>
        path.toLowerCase().includes(part) &&
        (wanted?.some(({ exact, end }) => (exact === undefined ? path.endsWith(end) : path === exact)) ?? true),
    );
    const [files, list] = limited(found, limit);
    return {
      files: files.map(({ path, language, test }) => ({
        path,
        source: language !== undefined,
        test: test !== undefined,
      })),
      ...list,
    };
  },
  summarize: ({ total }) => counted(total, 'file'),
});
