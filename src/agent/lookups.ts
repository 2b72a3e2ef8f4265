import { z } from 'zod';
import { type ChangeRequest, GraphAnswer, WarningShape } from '../model/impact.ts';
import type { Toolbox } from './run.ts';

// The tool calls that the agent's own code makes, each with the part of the result that it relies on.

const Files = z.object({ files: z.array(z.object({ path: z.string(), source: z.boolean(), test: z.boolean() })) });
const Symbols = z.object({
  symbols: z.array(z.object({ id: z.string(), file: z.string(), symbol: z.string(), kind: z.string() })),
  suggestions: z.array(z.string()).default([]),
});
const Source = z.object({ file: z.string(), startLine: z.int(), text: z.string() });
const Repos = z.object({
  repos: z.tuple([z.object({ commit: z.string().optional(), warnings: z.array(WarningShape) })]),
});

export type KnownFile = z.infer<typeof Files>['files'][number];
export type KnownSymbol = z.infer<typeof Symbols>['symbols'][number];

export const impactOf = async (toolbox: Toolbox, change: ChangeRequest): Promise<GraphAnswer> =>
  GraphAnswer.parse((await toolbox.invoke('impact_of', { ...change, depth: 0 })).output);

/** The indexed files that these paths, or ends of paths, may mean. */
export async function filesNamed(toolbox: Toolbox, paths: readonly string[]): Promise<KnownFile[]> {
  const sendable = paths.filter((path) => path.length > 0 && path.length <= 4096).slice(0, 1000);
  if (sendable.length === 0) return [];
  return Files.parse((await toolbox.invoke('list_files', { paths: sendable, limit: 5000 })).output).files;
}

export const symbolsNamed = async (toolbox: Toolbox, name: string) =>
  Symbols.parse((await toolbox.invoke('find_symbol', { name, limit: 200 })).output);

export const filesMatching = async (toolbox: Toolbox, match: string): Promise<KnownFile[]> =>
  Files.parse((await toolbox.invoke('list_files', { match, limit: 5000 })).output).files;

export const sourceOf = async (toolbox: Toolbox, symbol: string) =>
  Source.parse((await toolbox.invoke('read_source', { symbol, limit: 5000 })).output);

/** The answer when there is no change to judge. */
export async function emptyAnswer(toolbox: Toolbox): Promise<GraphAnswer> {
  const [{ commit = null, warnings }] = Repos.parse((await toolbox.invoke('list_repos', {})).output).repos;
  return {
    repo: toolbox.repo,
    commit,
    answer: 'No change was named.',
    changed: [],
    breaks: [],
    reached: { production: 0, tests: 0, files: 0 },
    files: [],
    companions: [],
    tests: [],
    runAll: false,
    untested: [],
    unseen: [],
    dependencies: [],
    downstream: [],
    reviewers: [],
    risk: { level: 'low', reasons: ['No change was named, so none was judged.'] },
    warnings,
  };
}
