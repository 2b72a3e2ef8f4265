import { z } from 'zod';
import { answerImpact } from '../impact/answer/answer-impact.ts';
import { isProduction } from '../impact/graph/hotspots.ts';
import { walk } from '../navigate/walk.ts';
import { ChangeRequest, GraphAnswer, RankedFile } from '../model/impact.ts';
import { renderAnswer } from '../present/answer/markdown.ts';
import { counted, limitField, listFields, repoField } from './repository-tool.ts';
import { UseRow, useRow } from './rows.ts';
import { defineTool } from './tool.ts';

export const impactOf = defineTool({
  name: 'impact_of',
  description:
    'What a change breaks, which files and tests go with it, and who should review it. Give files, symbols, a diff, base and head, or edits to suppose. Also lists the upstream callers, production apart from tests.',
  effect: 'reads',
  input: ChangeRequest.extend({
    repo: repoField,
    depth: z.int().min(0).max(12).default(3).describe('How far upstream to list callers; 0 lists none.'),
    runnersUp: z.int().min(0).max(100).default(0).describe('Also list this many files that rank below the budget.'),
    limit: limitField(50).describe('Most callers to list, of each kind.'),
  }),
  output: GraphAnswer.extend({
    callers: z.object({ production: z.array(UseRow), tests: z.array(UseRow) }),
    runnersUp: z.array(RankedFile).optional(),
    ...listFields,
    total: z.int().describe('How many callers there are within `depth`.'),
  }),
  async run({ repo: _repo, depth, limit, ...request }, context) {
    const repository = await context.repository();
    const { graph } = repository.snapshot;
    const { answer, change, runnersUp } = await answerImpact(repository, request, context.catalog);
    const starts =
      depth === 0
        ? []
        : change.files.flatMap(({ path, nodes, lines }) => (nodes.length > 0 || lines ? nodes : graph.nodesIn(path)));
    const seen = new Set(starts);
    const steps = walk(graph, starts, 'callers', depth).filter(({ node }) => !seen.has(node) && seen.add(node));
    const { production = [], tests = [] } = Object.groupBy(steps, ({ node }) =>
      isProduction(graph, node) ? 'production' : 'tests',
    );
    const rows = (some: typeof steps) => some.slice(0, limit).map((step) => useRow(graph, step));
    return {
      ...answer,
      answer: renderAnswer(answer),
      callers: { production: rows(production), tests: rows(tests) },
      ...(request.runnersUp > 0 && { runnersUp }),
      total: steps.length,
      truncated: Math.max(production.length, tests.length) > limit,
    };
  },
  summarize: ({ risk, editJudged, breaks, tests }) =>
    `${editJudged ? `Risk ${risk.level}; ` : ''}${counted(breaks.length, 'use')} can break; ${tests.length > 0 ? counted(tests.length, 'test file') : 'no test reaches it'}`,
});
