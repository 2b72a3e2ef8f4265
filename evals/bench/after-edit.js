import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { EDITS, insertAbove } from './edits.js';
import { cleared, percentile, printTable } from './measure.js';
import { sampleFiles } from './questions.js';
import { REPOSITORIES, workingCopy } from './repositories.js';
import { withServer } from './server.js';
import { environmentFor } from './tools.js';

const WARM_ASKS = 5;
const median = (values) => percentile(values, 0.5);

async function timesOf(count, work) {
  const times = [];
  while (times.length < count) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return times;
}

/** A running service is asked about a file that was saved a moment ago, and then again and again. */
export async function measureAfterEdit(options) {
  const rows = [];
  for (const repo of options.repos) {
    const repository = REPOSITORIES[repo];
    const folder = workingCopy(repo, 'after-edit', options);
    const env = environmentFor(cleared(join(options.work, 'homes/after-edit')));
    const addCall = (file) => insertAbove(file, (line) => /^\s+return \w/.test(line), 'added_by_benchmark()');
    const others = sampleFiles(folder, 5 * options.repeats + 2, repository.sources);
    const hub = Array.from({ length: 2 * options.repeats + 1 }, () => repository.hub);
    await withServer([folder], env, async (server) => {
      async function sample(path, edit, round) {
        const [file, ask] = [join(folder, path), () => server.ask('/impact', { files: [path] })];
        await ask();
        edit(file, repository, round);
        const [first, ...warm] = await timesOf(1 + WARM_ASKS, ask);
        const parse = Math.min(...(await timesOf(3, () => extractFacts(path, readFileSync(file, 'utf8')))));
        return { first, parse, warm: median(warm), ratio: (first - parse) / median(warm) };
      }
      // The first edits of a process also compile its code.
      for (const path of others.splice(0, 2)) await sample(path, addCall);
      const cases = [
        ['files all over, a call added', others, addCall],
        ...Object.entries(EDITS).map(([work, edit]) => [work.replace('update', 'the much-used file'), hub, edit]),
      ];
      for (const [work, paths, edit] of cases) {
        const samples = [];
        for (const [round, path] of paths.entries()) samples.push(await sample(path, edit, round));
        const of = (key) => median(samples.map((one) => one[key]));
        const times = { 'first ms': of('first'), 'parse ms': of('parse'), 'warm ms': of('warm') };
        rows.push({ repo, work, edits: samples.length, ...times, ratio: of('ratio') });
      }
    });
  }
  return printTable('The first answer after an edit. The ratio is the first, less the parse, over a warm one.', rows);
}
