import { z } from 'zod';
import { filesUnder, findFile, normalizePath, requireFile } from '../search/find-file.ts';
import { suggestReviewers } from '../impact/reviewers/suggest.ts';
import { ChangeRequest, Reviewer } from '../model/impact.ts';
import { at } from '../model/sure.ts';
import { defineRepositoryTool, fileField, limited, limitField, listFields } from './repository-tool.ts';

export const likelyReviewer = defineRepositoryTool({
  name: 'likely_reviewer',
  description: 'Who knows these files, and why. Draws on authorship, past reviews and CODEOWNERS.',
  input: {
    files: z.array(fileField).min(1).max(20_000).describe('Files or folders.'),
    author: ChangeRequest.shape.author,
    limit: limitField(5),
  },
  output: {
    reviewers: z.array(Reviewer),
    ...listFields,
    total: z.int().describe('How many were found. The search stops one past the limit.'),
  },
  async run({ files, author, limit }, { graph, root, repository, warn }) {
    const unknown: string[] = [];
    const known = files.flatMap((input) => {
      const file = findFile(graph, input, root);
      const found = file === undefined ? filesUnder(graph, input, root) : [file];
      if (found.length === 0) unknown.push(input);
      return found;
    });
    if (known.length === 0) requireFile(graph, at(unknown, 0), root);
    if (unknown.length > 0)
      warn({ code: 'unknown_file', message: `Not in the index, so taken as new: ${unknown.slice(0, 10).join(', ')}.` });
    const changed = [
      ...known.map((path) => ({ path, status: 'modified' as const, nodes: [] })),
      ...unknown.map((input) => ({ path: normalizePath(input, root), status: 'added' as const, nodes: [] })),
    ];
    const [reviewers, list] = limited(
      await suggestReviewers(repository, { files: changed, author }, { limit: limit + 1 }),
      limit,
    );
    return { reviewers, ...list };
  },
  summarize: ({ reviewers: [first] }) =>
    first ? `${first.name} is the likeliest reviewer` : 'The history suggests nobody',
});
