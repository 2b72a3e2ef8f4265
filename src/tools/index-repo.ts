import { z } from 'zod';
import { RepoRow } from './list-repos.ts';
import { counted, name } from './repository-tool.ts';
import { defineTool } from './tool.ts';

const MOST_UNPARSED = 100;

export const indexRepo = defineTool({
  name: 'index_repo',
  description: 'Adds a repository to the index, or refreshes one. Only what changed is read again.',
  effect: 'writes',
  input: z.strictObject({
    source: name.optional().describe('A folder or a git URL. Left out: refresh `repo` from its origin.'),
    repo: name.optional().describe("The repository's name. Default: that of the source."),
    clear: z.boolean().default(false).describe('Build it anew.'),
  }),
  output: RepoRow.omit({ name: true }).extend({
    repo: z.string(),
    work: z.object({ read: z.int(), parsed: z.int(), resolved: z.int(), removed: z.int(), commits: z.int() }),
    unparsed: z.array(z.string()).describe('The first files with syntax errors; `counts.unparsed` counts them all.'),
    embeddingTokens: z.int().optional(),
    milliseconds: z.number(),
  }),
  async run({ source, repo, clear }, context) {
    const { catalog, signal, onProgress } = context;
    const known = source === undefined ? await context.manifest() : { origin: source, name: repo };
    const report = await catalog.index({ source: known.origin, name: known.name, clear }, { signal, onProgress });
    const { name: indexed, ...row } = RepoRow.parse(report.manifest);
    const warnings = new Map([...row.warnings, ...report.warnings].map((warning) => [warning.message, warning]));
    return {
      repo: indexed,
      ...row,
      work: report.work,
      unparsed: report.unparsed.slice(0, MOST_UNPARSED),
      embeddingTokens: report.embeddingTokens,
      milliseconds: report.milliseconds,
      warnings: [...warnings.values()],
    };
  },
  summarize: ({ repo, counts }) => `${repo}: ${counted(counts.files, 'file')}, ${counted(counts.symbols, 'symbol')}`,
});
