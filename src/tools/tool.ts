import type { z } from 'zod';
import type { Caller } from '../model/caller.ts';
import type { Catalog, Cypher, Manifest, Repository, RunOptions, Surveyed } from '../model/repository.ts';

export interface ToolContext extends RunOptions {
  /** The repository that the input's `repo` names, refreshed. */
  repository(): Promise<Repository>;
  /** Runs `work` on the same, without loading it where the store can help it. */
  survey<Result>(work: (survey: Surveyed) => Result): Promise<Result>;
  /** What the store knows of that repository, with nothing loaded or refreshed. */
  manifest(): Promise<Manifest>;
  /** Holds only what the caller may see and do. */
  catalog: Catalog;
  /** Throws unless the store is Neo4j and the caller may read all of it. */
  cypher(): Cypher;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  /** For models and for `--help`; the first sentence stands alone. */
  description: string;
  effect: 'reads' | 'writes' | 'destroys';
  /** It sees every repository, so it takes a caller who may read them all. */
  wholeStore?: boolean;
  input: Input;
  output: Output;
  run(input: z.output<Input>, context: ToolContext): Promise<z.output<Output>>;
  /** One line about a result, for progress displays. */
  summarize(output: z.output<Output>): string;
}

/** `types` is never set. It carries a tool's name, input and output to the typed client. */
export type TypedTool<Name, Input, Output> = Tool & { readonly types?: { name: Name; input: Input; output: Output } };

export const defineTool = <const Name extends string, Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output> & { name: Name },
): TypedTool<Name, z.input<Input>, z.output<Output>> => tool;

export interface Invocation extends RunOptions {
  caller: Caller;
  /** Cut the result's lists and texts until its JSON is at most this long. A `cut` field then says what went. */
  maxCharacters?: number;
}

export interface ToolResult {
  output: Record<string, unknown>;
  /** The same, before any cut. */
  whole: Record<string, unknown>;
  summary: string;
}

/** The one way in to the tools, for the agent, HTTP, MCP and the command line alike. */
export interface Registry {
  readonly tools: readonly Tool[];
  /** Validates, scopes, traces and caps. Throws an `AftershockError` for anything that the caller can mend. */
  invoke(name: string, input: unknown, invocation: Invocation): Promise<ToolResult>;
  /** Whether this caller may run Cypher, on a store that holds one repository. */
  mayQueryOneRepository(caller: Caller): Promise<boolean>;
  /** The name of the repository that `repo` means for this caller. Throws `unknown_repo` or `repo_required`. */
  repoName(repo: string | undefined, caller: Caller): Promise<string>;
}

/** The size of a result for a model: about 6,000 tokens. */
export const MODEL_RESULT_CHARACTERS = 24_000;
