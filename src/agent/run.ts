import type { Caller } from '../model/caller.ts';
import type { ImpactEvent } from '../model/impact.ts';
import type { AgentSettings } from '../model/settings.ts';
import type { ToolTypes } from '../tools/all.ts';
import type { Registry, Tool, ToolResult } from '../tools/tool.ts';

export type ToolName = keyof ToolTypes;
export type Input<Name extends ToolName> = ToolTypes[Name]['input'];
export type Output<Name extends ToolName> = ToolTypes[Name]['output'];

/** The tools that only read, held to one repository and one caller. It is the agent's only way to data. */
export interface Toolbox {
  readonly repo: string;
  /** Those that a planner may call. */
  tools(): Promise<readonly Tool[]>;
  /** A planner's call. Its input may be anything. */
  invoke(name: string, input: object, options?: { maxCharacters?: number; signal?: AbortSignal }): Promise<ToolResult>;
  /** A call of the agent's own code. */
  call<Name extends ToolName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
}

/** What the nodes of the graph share while one question is answered. */
export interface Run {
  toolbox: Toolbox;
  settings: AgentSettings;
  /** Kept outside the graph's state, so that a run that fails still reports what it spent. */
  usage: { turns: number; inputTokens: number; outputTokens: number };
  /** Aborts when the client leaves or the deadline passes. */
  signal: AbortSignal;
  /** In milliseconds since 1970. */
  deadline: () => number;
  emit: (event: ImpactEvent) => void;
}

export function openToolbox(registry: Registry, repo: string, asker: Caller, signal?: AbortSignal): Toolbox {
  const reader: Caller = { ...asker, write: false };
  const toolNamed = (name: string) => registry.tools.find((tool) => tool.name === name);
  const pinned = (name: string, input: object) => (toolNamed(name)?.input.shape.repo ? { ...input, repo } : input);
  let tools: Promise<readonly Tool[]> | undefined;

  /** A tool that sees the whole store would show a model other repositories, so it is offered only if there are none. */
  async function offered(): Promise<readonly Tool[]> {
    const alone = await registry.mayQueryOneRepository(reader);
    return registry.tools.filter((tool) => tool.effect === 'reads' && (alone || !tool.wholeStore));
  }

  return {
    repo,
    tools: () => (tools ??= offered()),
    invoke(name, input, options) {
      // Narrowing the caller makes the registry itself refuse another repository, whatever a model sends.
      const caller = toolNamed(name)?.wholeStore ? reader : { ...reader, repos: [repo] };
      return registry.invoke(name, pinned(name, input), { caller, signal, ...options });
    },
    async call(name, input) {
      const { output } = await registry.invoke(name, pinned(name, input), { caller: reader, signal });
      return output as never;
    },
  };
}
