import { z } from 'zod';
import { CONFIDENCES, type FileRecord, RELATIONS } from '../../model/graph.ts';
import { ImpactRequest, WarningShape } from '../../model/impact.ts';

export const VIEW_RELATIONS = [...RELATIONS, 'imports'] as const;

const target = z.string().max(4096);

export const ExploreParameters = z.strictObject({
  at: target.default('').describe('A folder, a file or a symbol. Default: the root.'),
  relations: z
    .preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(z.enum(VIEW_RELATIONS)))
    .optional()
    .describe('Only these relations. Repeat the parameter for each.'),
  tests: z.enum(['true', 'false']).default('true').describe('Whether test code is shown.'),
});

export const ReachParameters = z.strictObject({
  at: target.min(1).describe('A folder, a file or a symbol.'),
  hops: z.coerce.number().int().min(1).max(6).default(2),
  minCount: z.coerce.number().int().min(1).max(1_000_000).default(3).describe('Fewest shared commits for co-change.'),
});

const ViewNode = z.object({
  id: z.string().describe('A folder with a closing slash, a path, or a symbol id.'),
  label: z.string(),
  kind: z.enum(['package', 'file', 'symbol']),
  size: z.int().describe('The files that a package stands for; the lines of a file or a symbol.'),
  test: z.boolean(),
  members: z.int().optional().describe('How many a class has, when it opens into them.'),
  outside: z.boolean().optional().describe('Lies outside `at`, and is shown for its links.'),
  repo: z.string().optional().describe('Set if it stands for another repository.'),
  distance: z.int().optional().describe('Uses between it and `at`. Absent when only history joins them.'),
  commits: z.int().optional().describe('Commits that changed it together with the file of `at`.'),
  confidence: z.enum(CONFIDENCES).optional().describe('How sure the surest of the nearest ways to `at` is.'),
  lines: z.array(z.int()).optional().describe('Where the uses stand, in the file of the one that uses.'),
});

const ViewLink = z.object({
  from: z.string(),
  to: z.string(),
  kind: z.enum(['uses', 'contains', 'co_change']),
  weight: z.int().describe('Uses, or shared commits.'),
  confidence: z.enum(CONFIDENCES).optional().describe('That of the surest use.'),
  contracts: z
    .array(z.object({ key: z.string(), user: z.string(), provider: z.string(), confidence: z.enum(CONFIDENCES) }))
    .optional()
    .describe('Between services: each key, with the symbols that use and provide it. A package has no provider.'),
  weak: z.boolean().optional().describe('To be drawn on demand only: all links at once would be a hairball.'),
});

/** The picture is cut to what can be read. The lists beside it are whole. */
export const Drawing = z.object({
  at: z.string(),
  nodes: z.array(ViewNode),
  links: z.array(ViewLink),
  hidden: z.object({ nodes: z.int(), links: z.int() }).describe('What was left out to keep the view readable.'),
  undrawn: z.array(ViewNode).optional().describe('The nodes left out, and the files gathered into a folder.'),
  usedBy: z.array(ViewNode).optional().describe('All that uses `at` directly, production code first.'),
  uses: z.array(ViewNode).optional().describe('All that `at` uses directly, production code first.'),
  history: z
    .object({ file: z.string(), commits: z.int(), files: z.array(ViewNode) })
    .optional()
    .describe('The file of `at`, its commits, and every file that shares at least `minCount` of them.'),
  unresolved: z.int().optional().describe('Uses that could not be resolved and may be of the symbol `at`.'),
});

export const IndexState = z.object({
  version: z.string().describe('Changes whenever the index does.'),
  warnings: z.array(WarningShape),
});

export const GraphView = Drawing.extend({
  ...IndexState.shape,
  source: z.object({ startLine: z.int(), text: z.string() }).optional().describe('The first lines of the symbol `at`.'),
});

export const Suite = z.object({
  tests: z.array(z.object({ path: z.string(), seconds: z.number().optional().describe('As last recorded.') })),
});

export const Completions = z.object({
  completions: z.array(
    z.object({ kind: z.enum(['package', 'file', 'symbol', 'ref']), value: z.string(), detail: z.string() }),
  ),
});

export const Overview = z.object({
  mode: z.enum(['graph', 'agent']).describe('The mode that answers by default.'),
  trunk: z.string().optional().describe('The ref that branches are merged into, if there is a checkout.'),
  examples: z.array(z.object({ topic: z.string(), text: z.string(), request: ImpactRequest })),
});

export type ViewRelation = (typeof VIEW_RELATIONS)[number];
export type ViewNode = z.infer<typeof ViewNode>;
export type ViewLink = z.infer<typeof ViewLink>;
export type Drawing = z.infer<typeof Drawing>;
export type IndexState = z.infer<typeof IndexState>;
export type Suite = z.infer<typeof Suite>;
export type GraphView = z.infer<typeof GraphView>;
export type Completion = z.infer<typeof Completions>['completions'][number];
export type Overview = z.infer<typeof Overview>;

export interface Filter {
  shows: (file: FileRecord | undefined) => boolean;
  follows: (relation: ViewRelation) => boolean;
}

/** All that one level of the graph holds, before it is cut to what can be read. */
export type Level = Pick<Drawing, 'nodes' | 'links'>;
