import { z } from 'zod';
import { moduleMap as mapOf, mermaid } from '../navigate/module-map.ts';
import { counted, defineRepositoryTool, limited, limitField, listFields } from './repository-tool.ts';

export const moduleMap = defineRepositoryTool({
  name: 'module_map',
  description: 'Dependencies between packages (folders), with their cycles, and as a Mermaid chart.',
  input: {
    depth: z
      .int()
      .min(1)
      .max(12)
      .optional()
      .describe('Folder levels that make a package. Default: as many as stay readable.'),
    tests: z.boolean().default(false).describe('Include test code.'),
    limit: limitField(100),
  },
  output: {
    packages: z.array(z.object({ name: z.string(), files: z.int() })),
    dependencies: z.array(z.object({ from: z.string(), to: z.string(), weight: z.int().describe('Pairs of files.') })),
    cycles: z.array(z.array(z.string())).describe('Groups of packages that all depend on each other.'),
    mermaid: z.string(),
    ...listFields,
  },
  run({ depth, tests, limit }, { graph }) {
    const map = mapOf(graph, { depth, tests });
    const [dependencies, { total, truncated }] = limited(map.dependencies, limit);
    const packages = map.packages.slice(0, limit);
    return {
      packages,
      dependencies,
      cycles: map.cycles.slice(0, limit),
      mermaid: mermaid({ packages, dependencies }),
      total,
      truncated: truncated || packages.length < map.packages.length,
    };
  },
  summarize: ({ total, cycles }) =>
    `${counted(total, 'dependency', 'dependencies')}, ${counted(cycles.length, 'cycle')}`,
});
