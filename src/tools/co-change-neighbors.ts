import { z } from 'zod';
import { requireFile } from '../search/find-file.ts';
import { coChangeIn } from '../history/co-change-neighbors.ts';
import { counted, defineRepositoryTool, fileField, limited, limitField, listFields } from './repository-tool.ts';

const SHOWN_COMMITS = 3;

export const coChangeNeighbors = defineRepositoryTool({
  name: 'co_change_neighbors',
  description: 'The files that changed in the same commits as a file, and the latest commits that show it.',
  input: {
    file: fileField,
    minCount: z.int().min(1).default(2).describe('Fewest shared commits.'),
    limit: limitField(20),
  },
  output: {
    file: z.string(),
    commits: z.int().describe('The commits that changed the file, without merges and oversized ones.'),
    neighbors: z.array(
      z.object({
        path: z.string(),
        count: z.int(),
        share: z.number().describe("Of the file's commits, the share that changed this one too."),
        commits: z.array(z.object({ sha: z.string(), date: z.string(), title: z.string() })),
      }),
    ),
    ...listFields,
  },
  survey({ file, minCount, limit }, { graph, root, past }) {
    const asked = requireFile(graph, file, root);
    const history = coChangeIn(past, asked);
    const [rows, list] = limited(
      history.neighbors.filter(({ commits }) => commits.length >= minCount),
      limit,
    );
    const neighbors = rows.map(({ path, commits }) => ({
      path,
      count: commits.length,
      share: Number((commits.length / history.commits).toFixed(2)),
      commits: commits.slice(0, SHOWN_COMMITS).map(({ sha, time, title }) => ({
        sha: sha.slice(0, 12),
        date: new Date(time * 1000).toJSON()?.slice(0, 10) ?? '',
        title,
      })),
    }));
    return { file: asked, commits: history.commits, neighbors, ...list };
  },
  summarize: ({ file, total, commits }) =>
    `${counted(total, 'file')} changed with ${file} in its ${counted(commits, 'commit')}`,
});
