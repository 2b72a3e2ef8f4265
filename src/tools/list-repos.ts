import { z } from 'zod';
import { WarningShape } from '../model/impact.ts';
import { counted, limited, limitField, listFields, name } from './repository-tool.ts';
import { defineTool } from './tool.ts';

const count = z.int();

export const RepoRow = z.object({
  name: z.string(),
  origin: z.string(),
  commit: z.string().optional(),
  dirty: z.boolean().describe('The index holds uncommitted changes.'),
  indexedAt: z.string(),
  counts: z.object({
    files: count,
    parsed: count,
    unparsed: count,
    testFiles: count,
    symbols: count,
    resolved: count,
    unresolved: count,
    commits: count,
  }),
  warnings: z.array(WarningShape),
});

export const listRepos = defineTool({
  name: 'list_repos',
  description: 'What is indexed, at which commit, and when.',
  effect: 'reads',
  input: z.strictObject({ repo: name.optional().describe('Only this repository.'), limit: limitField(200) }),
  output: z.object({ repos: z.array(RepoRow), ...listFields }),
  async run({ repo, limit }, context) {
    const manifests =
      repo === undefined ? await context.catalog.list() : [(await context.repository()).snapshot.manifest];
    const [repos, list] = limited(manifests, limit);
    return { repos: repos.map((manifest) => RepoRow.parse(manifest)), ...list };
  },
  summarize: ({ total }) => counted(total, 'repository', 'repositories'),
});
