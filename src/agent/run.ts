import type { Caller } from '../model/caller.ts';
import type { ImpactEvent } from '../model/impact.ts';
import type { AgentSettings } from '../model/settings.ts';
import type { Registry, Tool, ToolResult } from '../tools/tool.ts';

/** The tools that only read, held to one repository and one caller. It is the agent's only way to data. */
export interface Toolbox {
  readonly repo: string;
  readonly tools: readonly Tool[];
  invoke(name: string, input: object, options?: { maxCharacters?: number; signal?: AbortSignal }): Promise<ToolResult>;
}

/** What the nodes of the graph share while one question is answered. */
export interface Run {
  toolbox: Toolbox;
  settings: AgentSettings;
  /** Kept outside the graph's state, so that a run that fails still reports what it spent. */
  usage: { turns: number; inputTokens: number; outputTokens: number };
  /** Aborts when the client leaves or the deadline passes. */
  signal: AbortSignal;
  emit: (event: ImpactEvent) => void;
}

export function openToolbox(registry: Registry, repo: string, caller: Caller, signal?: AbortSignal): Toolbox {
  // Narrowing the caller makes the registry itself refuse a write or another repository, whatever a model sends.
  const confined: Caller = { ...caller, repos: [repo], write: false };
  return {
    repo,
    tools: registry.tools.filter((tool) => tool.effect === 'reads'),
    invoke(name, input, options) {
      const takesRepo = registry.tools.find((tool) => tool.name === name)?.input.shape.repo;
      return registry.invoke(name, takesRepo ? { ...input, repo } : input, { caller: confined, signal, ...options });
    },
  };
}
