import { z } from 'zod';
import { requireFile } from '../search/find-file.ts';
import { reachingFiles } from '../navigate/reaching-files.ts';
import { counted, defineRepositoryTool, fileField, limited, limitField, listFields } from './repository-tool.ts';
import { blindFile } from './rows.ts';

export const callGraphTraverse = defineRepositoryTool({
  name: 'call_graph_traverse',
  description:
    'Which files reach anything in a file. Follows uses symbol by symbol, and adds the files that import it.',
  input: {
    file: fileField,
    hops: z.int().min(1).max(12).default(2).describe('How often a chain may cross from one file to another.'),
    limit: limitField(200),
  },
  output: {
    file: z.string(),
    files: z.array(
      z.object({ path: z.string(), hops: z.int(), test: z.boolean(), symbol: z.string(), uses: z.string() }),
    ),
    ...listFields,
  },
  survey({ file, hops, limit }, { graph, root, warn }) {
    const start = requireFile(graph, file, root);
    const blind = blindFile(graph, start);
    if (blind) warn(blind);
    const [rows, list] = limited(reachingFiles(graph, start, hops), limit);
    const files = rows.map((row) => ({
      path: row.path,
      hops: row.hops,
      test: graph.file(row.path)?.test !== undefined,
      symbol: graph.symbol(row.from).name,
      uses: graph.symbol(row.uses).id,
    }));
    return { file: start, files, ...list };
  },
  summarize: ({ file, total }) => `${file} is reached from ${counted(total, 'file')}`,
});
