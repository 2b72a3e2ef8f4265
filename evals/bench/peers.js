import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { EDITS } from './edits.js';
import { floorCommand } from './floor.js';
import { cleared, measure, medianOf, printTable } from './measure.js';
import { original, REPOSITORIES, workingCopy } from './repositories.js';
import { environmentFor, toolsIn } from './tools.js';

/** Queries are short, so they need more runs for a steady median. */
const QUERIES_PER_ROUND = 3;

/** Each round takes every tool through every kind of work, turn about, so that a busy moment hits all alike. */
export function compareWithPeers(options) {
  const known = toolsIn(options.work, options.peers);
  const names = ['aftershock', ...options.peers];
  return options.repos.flatMap((repo) => {
    const repository = REPOSITORIES[repo];
    const samples = new Map();
    const record = (work, tool, sample) => {
      const byTool = samples.get(work) ?? samples.set(work, new Map()).get(work);
      byTool.set(tool, [...(byTool.get(tool) ?? []), sample]);
    };
    for (let round = 0; round < options.repeats; round++) {
      const tools = names.map((name) => {
        const home = cleared(join(options.work, 'homes', name));
        mkdirSync(home);
        return { name, ...known[name], cwd: workingCopy(repo, name, options), env: environmentFor(home) };
      });
      const each = (work, commandOf) => {
        for (const tool of round % 2 ? tools.toReversed() : tools) {
          const command = commandOf(tool);
          if (command) record(work, tool.name, attempt(tool, command));
        }
      };
      each('first index', (tool) => tool.index);
      record('first index', 'floor', measure(floorCommand(original(repo, options), options.work)));
      each('query, tests, the first of an index', (tool) => tool.tests?.(repository));
      for (const [work, edit] of Object.entries(EDITS)) {
        for (const { cwd } of tools) edit(join(cwd, repository.hub), repository, round);
        each(work, (tool) => tool.update);
        each('query, tests, the first after an update', (tool) => tool.tests?.(repository));
      }
      for (let count = 0; count < QUERIES_PER_ROUND; count++) {
        for (const query of ['tests', 'callers', 'impact'])
          each(`query, ${query}`, (tool) => tool[query]?.(repository));
      }
    }
    return printTable(
      `${repo}: medians of ${options.repeats} rounds. A ratio is ours over theirs.`,
      rowsOf(repo, samples),
    );
  });
}

/** A peer's failure is a result, and must not cost the other figures. Our own ends the benchmark. */
function attempt({ name, cwd, env }, command) {
  try {
    return measure(command, { cwd, env });
  } catch (error) {
    if (name === 'aftershock') throw error;
    console.error(`${name} failed. Its output ends:\n${error.message.slice(-2000)}`);
    return undefined;
  }
}

function rowsOf(repo, samples) {
  return [...samples].flatMap(([work, byTool]) => {
    const ours = medianOf(byTool.get('aftershock'));
    return [...byTool].map(([tool, runs]) => {
      if (runs.includes(undefined)) return { repo, work, tool, 'wall s': 'failed' };
      const { wall, cpu, memory } = medianOf(runs);
      const ratio = (mine, theirs) => (tool === 'aftershock' ? '' : (mine / theirs).toFixed(2));
      const ratios = {
        'wall ratio': ratio(ours.wall, wall),
        'CPU ratio': ratio(ours.cpu, cpu),
        'memory ratio': ratio(ours.memory, memory),
      };
      return { repo, work, tool, 'wall s': wall, 'CPU s': cpu, 'peak MB': memory, ...ratios };
    });
  });
}
