import { z } from 'zod';
import { name } from './repository-tool.ts';
import { defineTool } from './tool.ts';

export const dropRepo = defineTool({
  name: 'drop_repo',
  description: "Removes a repository's index. Its folder is not touched.",
  effect: 'destroys',
  input: z.strictObject({ repo: name.describe('The repository to remove.') }),
  output: z.object({ dropped: z.string() }),
  async run({ repo }, { catalog }) {
    await catalog.drop(repo);
    return { dropped: repo };
  },
  summarize: ({ dropped }) => `Removed the index of ${dropped}`,
});
