import { z } from 'zod';
import type { Warning } from '../model/errors.ts';
import type { Graph } from '../model/graph.ts';
import { WarningShape } from '../model/impact.ts';
import type { Repository } from '../model/repository.ts';
import type { Past } from '../model/survey.ts';
import type { ToolContext, TypedTool } from './tool.ts';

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

interface GraphContext {
  graph: Graph;
  /** The checkout's folder, by which absolute paths are read. */
  root: string | undefined;
  warn: (warning: Warning) => void;
}

type Shape = z.ZodRawShape;
type Values<Fields extends Shape> = z.output<z.ZodObject<Fields>>;

type RepositoryTool<Input extends Shape, Output extends Shape> = {
  name: string;
  description: string;
  input: Input;
  output: Output;
  summarize(output: Values<Output>): string;
} & (
  | {
      /** Reads the loaded index. */
      run(
        input: Values<Input>,
        context: GraphContext & { repository: Repository },
      ): Values<Output> | Promise<Values<Output>>;
    }
  | {
      /** Reads only the graph near its input, which Neo4j fetches as it is asked for. It may be run several times. */
      survey(input: Values<Input>, context: GraphContext & { past: Past }): Values<Output>;
    }
);

const answerFields = { repo: z.string(), warnings: z.array(WarningShape) };

async function answer(tool: RepositoryTool<Shape, Shape>, input: Values<Shape>, context: ToolContext) {
  if ('survey' in tool) {
    return context.survey(({ name: repo, graph, past, checkout, warnings: limits }) => {
      const warnings = [...limits];
      const warn = (warning: Warning) => void warnings.push(warning);
      return { repo, ...tool.survey(input, { graph, past, root: checkout?.root, warn }), warnings };
    });
  }
  const repository = await context.repository();
  const { snapshot, checkout } = repository;
  const own: Warning[] = [];
  const warn = (warning: Warning) => void own.push(warning);
  const output = await tool.run(input, { repository, graph: snapshot.graph, root: checkout?.root, warn });
  return { repo: snapshot.manifest.name, ...output, warnings: [...repository.warnings, ...own] };
}

/** A tool that reads one repository. It takes `repo`, and its result repeats whatever limits the index. */
export function defineRepositoryTool<const Name extends string, Input extends Shape, Output extends Shape>(
  tool: RepositoryTool<Input, Output> & { name: Name },
): TypedTool<Name, z.input<z.ZodObject<Input>> & { repo?: string }, Values<Output & typeof answerFields>> {
  // Erasing the shapes is safe because the registry hands each tool only what its own schemas describe.
  const erased: RepositoryTool<Shape, Shape> = tool;
  return {
    name: tool.name,
    description: tool.description,
    effect: 'reads',
    input: z.strictObject({ ...erased.input, repo: repoField }),
    output: z.object({ ...answerFields, ...erased.output }),
    run: (input, context) => answer(erased, input, context),
    summarize: (output) => erased.summarize(output),
  };
}
