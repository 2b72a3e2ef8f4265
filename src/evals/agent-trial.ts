import { createImpact } from '../agent/impact.ts';
import { pastOf } from '../history/co-change-neighbors.ts';
import { LOCAL_CALLER } from '../model/caller.ts';
import { AftershockError } from '../model/errors.ts';
import type { ChangeRequest, ImpactAnswer } from '../model/impact.ts';
import type { Catalog, Repository } from '../model/repository.ts';
import type { Settings } from '../model/settings.ts';
import type { Threads } from '../model/thread.ts';
import { createRegistry } from '../tools/registry.ts';
import type { AgentReport } from './report.ts';
import { mean, rounded } from './score.ts';

export interface AgentTrial {
  graph: ImpactAnswer;
  agent: ImpactAnswer;
}

/** The agent's tools reach what its case may see, and nothing else. */
function catalogOf(repository: Repository): Catalog {
  const refuse = () => Promise.reject(new AftershockError('forbidden', 'An eval does not change its index.'));
  const { snapshot, checkout, warnings } = repository;
  const { manifest, graph } = snapshot;
  return {
    list: async () => [manifest],
    manifest: async () => manifest,
    survey: async (name, work) => work({ name, graph, past: pastOf(snapshot), checkout, warnings }),
    open: async () => repository,
    index: refuse,
    drop: refuse,
  };
}

/** One request through the product, in both modes. */
export async function tryAgent(
  repository: Repository,
  request: ChangeRequest,
  { settings, threads, signal }: { settings: Settings; threads: Threads; signal?: AbortSignal },
): Promise<AgentTrial> {
  const rules = { indexFolders: [], indexHosts: [], rootOf: async (folder: string) => folder };
  const impact = createImpact({ settings, threads, registry: createRegistry(catalogOf(repository), rules) });
  const ask = (mode: 'graph' | 'agent') => impact({ ...request, mode }, { caller: LOCAL_CALLER, signal });
  return { graph: await ask('graph'), agent: await ask('agent') };
}

export function agentReport(trials: readonly AgentTrial[], settings: Settings): AgentReport {
  const model = settings.agent.anthropic?.model;
  const usual = (field: keyof ImpactAnswer['usage']) => mean(trials.map(({ agent }) => agent.usage[field]));
  return {
    model,
    fallbacks: model === undefined ? 0 : trials.filter(({ agent }) => agent.mode !== 'agent').length,
    turns: rounded(usual('turns')),
    inputTokens: Math.round(usual('inputTokens')),
    outputTokens: Math.round(usual('outputTokens')),
    latencyMs: Math.round(usual('latencyMs')),
    graphLatencyMs: Math.round(mean(trials.map(({ graph }) => graph.usage.latencyMs))),
  };
}
