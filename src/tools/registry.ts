import type { z } from 'zod';
import { nearMatches } from '../search/near-matches.ts';
import { AftershockError } from '../model/errors.ts';
import type { Catalog } from '../model/repository.ts';
import { inSpan } from '../telemetry/span.ts';
import { TOOLS } from './all.ts';
import { capOutput } from './cap.ts';
import type { IndexRules } from './index-permission.ts';
import { type Scope, scopeOf } from './scope.ts';
import type { Invocation, Registry, Tool, ToolContext } from './tool.ts';

function toolNamed(name: string): Tool {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const names = TOOLS.map((candidate) => candidate.name);
  const near = nearMatches(name, names, (candidate) => [candidate]);
  throw new AftershockError('unknown_tool', `There is no tool named ${JSON.stringify(name.slice(0, 100))}.`, {
    suggestions: near.length > 0 ? near : names,
  });
}

function faultOf(issue: z.core.$ZodIssue, tool: Tool): string {
  if (issue.code === 'unrecognized_keys') {
    const unknown = issue.keys.slice(0, 5).map((key) => JSON.stringify(key.slice(0, 80)));
    return `it has no field ${unknown.join(', ')} (its fields are ${Object.keys(tool.input.shape).join(', ')})`;
  }
  const field = issue.path.join('.') || 'the input';
  return issue.code === 'invalid_type' && issue.input === undefined
    ? `${field} is missing`
    : `${field}: ${issue.message}`;
}

/** The input with its defaults, or `invalid_request` naming each field at fault. */
function validInput(tool: Tool, input: unknown): Record<string, unknown> {
  const parsed = tool.input.safeParse(input ?? {}, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.slice(0, 5).map((issue) => faultOf(issue, tool));
  throw new AftershockError('invalid_request', `Bad input for ${tool.name}: ${faults.join('; ')}.`);
}

function contextOf(scope: Scope, repo: string | undefined, { signal, onProgress }: Invocation): ToolContext {
  return {
    signal,
    onProgress,
    catalog: scope.catalog,
    cypher: scope.cypher,
    repository: async () => scope.catalog.open(await scope.choose(repo)),
    survey: async (work) => scope.catalog.survey(await scope.choose(repo), work),
    async manifest() {
      const name = await scope.choose(repo);
      const manifest = (await scope.catalog.list()).find((candidate) => candidate.name === name);
      if (!manifest) throw await scope.unknown(name);
      return manifest;
    },
  };
}

export function createRegistry(catalog: Catalog, rules: IndexRules): Registry {
  return {
    tools: TOOLS,

    async invoke(name, input, invocation) {
      const { caller, maxCharacters } = invocation;
      const tool = toolNamed(name);
      return inSpan('tool.invoke', { 'gen_ai.tool.name': tool.name }, async () => {
        if (tool.effect !== 'reads' && !caller.write) {
          throw new AftershockError(
            'forbidden',
            `${name} changes the index, which takes a key with write access (KEY:write in AFTERSHOCK_API_KEYS).`,
          );
        }
        const valid = validInput(tool, input);
        const repo = typeof valid.repo === 'string' ? valid.repo : undefined;
        const output = await tool.run(valid, contextOf(scopeOf(catalog, caller, rules), repo, invocation));
        return {
          output: maxCharacters === undefined ? output : capOutput(output, maxCharacters),
          whole: output,
          summary: tool.summarize(output),
        };
      });
    },

    async repoName(repo, caller) {
      const scope = scopeOf(catalog, caller, rules);
      return (await scope.catalog.manifest(await scope.choose(repo))).name;
    },

    mayQueryOneRepository: async (caller) =>
      catalog.cypher !== undefined && !caller.repos && (await catalog.list()).length === 1,
  };
}
