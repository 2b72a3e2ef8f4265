import { z } from 'zod';
import type { Warning } from '../model/errors.ts';
import type { Graph } from '../model/graph.ts';
import { WarningShape } from '../model/impact.ts';
import type { Repository } from '../model/repository.ts';
import type { TypedTool } from './tool.ts';

export const name = z.string().min(1).max(4096);
export const repoField = name.optional().describe('The repository. May be left out when only one is served.');
export const symbolField = name.describe('path#name, Type.member, a name, or path:line.');
export const fileField = name.describe("A path from the repository's root.");
export const limitField = (fallback: number) =>
  z.int().min(1).max(5000).default(fallback).describe('Most rows to list.');

export const listFields = {
  total: z.int().describe('How many there are in all.'),
  truncated: z.boolean().describe('Whether rows were left out.'),
};

/** The first `limit` rows, and the fields that say what was left out. */
export function limited<Row>(rows: readonly Row[], limit: number): [Row[], { total: number; truncated: boolean }] {
  return [rows.slice(0, limit), { total: rows.length, truncated: rows.length > limit }];
}

export const counted = (count: number, one: string, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export interface RepositoryContext {
  repository: Repository;
  graph: Graph;
  /** The checkout's folder, by which absolute paths are read. */
  root: string | undefined;
  warn: (warning: Warning) => void;
}

interface RepositoryTool<Input extends z.ZodRawShape, Output extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Input;
  output: Output;
  run(
    input: z.output<z.ZodObject<Input>>,
    context: RepositoryContext,
  ): z.output<z.ZodObject<Output>> | Promise<z.output<z.ZodObject<Output>>>;
  summarize(output: z.output<z.ZodObject<Output>>): string;
}

const answerFields = { repo: z.string(), warnings: z.array(WarningShape) };

/** A tool that reads one repository. It takes `repo`, and its result repeats whatever limits the index. */
export function defineRepositoryTool<
  const Name extends string,
  Input extends z.ZodRawShape,
  Output extends z.ZodRawShape,
>(
  tool: RepositoryTool<Input, Output> & { name: Name },
): TypedTool<
  Name,
  z.input<z.ZodObject<Input>> & { repo?: string },
  z.output<z.ZodObject<Output & typeof answerFields>>
> {
  // Erasing the shapes is safe because the registry hands each tool only what its own schemas describe.
  const erased: RepositoryTool<z.ZodRawShape, z.ZodRawShape> = tool;
  return {
    name: tool.name,
    description: tool.description,
    effect: 'reads',
    input: z.strictObject({ ...erased.input, repo: repoField }),
    output: z.object({ ...answerFields, ...erased.output }),
    async run(input, context) {
      const repository = await context.repository();
      const { snapshot, checkout } = repository;
      const own: Warning[] = [];
      const warn = (warning: Warning) => void own.push(warning);
      const output = await erased.run(input, { repository, graph: snapshot.graph, root: checkout?.root, warn });
      return { repo: snapshot.manifest.name, ...output, warnings: [...repository.warnings, ...own] };
    },
    summarize: (output) => erased.summarize(output),
  };
}
