import { join } from 'node:path';
import { EDITS } from './edits.js';
import { inCopy, largeRepository } from './large-repository.js';
import { cleared, git, measure, medianOf, printTable } from './measure.js';
import { diffOf, questionsFor, sampleFiles, timeQuestions } from './questions.js';
import { REPOSITORIES, workingCopy } from './repositories.js';
import { spreadOf, withServer } from './server.js';
import { AFTERSHOCK, environmentFor } from './tools.js';

const SIZES = [
  { copies: 1, commits: 9091 },
  { copies: 11, commits: 100_000 },
];
const FILES_IN_DIFF = 2000;
const SERVED_REPOSITORIES = 100;

/** The same work on Django once and eleven times over, and one service with many repositories. */
export async function measureScale(options) {
  const [commands, requests] = [[], []];
  for (const size of SIZES) {
    const cwd = await largeRepository(size, options);
    const env = environmentFor(cleared(join(options.work, 'homes/scale')));
    const sized = (row) => ({ size: `${size.copies}x, ${size.commits} commits`, ...row });
    git(cwd, 'reset', '--quiet', '--hard');
    commands.push(...timeCommands({ cwd, env }, options).map(sized));
    await withServer([cwd], env, async (server) => {
      const rows = await timeQuestions(await questionsFor(cwd, server), server);
      const diff = [...new Set(sampleFiles(cwd, FILES_IN_DIFF))].map((path) => diffOf(cwd, path));
      const warm = rows.map((row) => ({ ...row, 'peak MB': server.peakMemory() }));
      const { milliseconds } = await server.ask('/impact', { diff: diff.join('') });
      const large = {
        work: `POST /impact, a diff of ${diff.length} files`,
        ...spreadOf([milliseconds]),
        'peak MB': server.peakMemory(),
      };
      requests.push(...[...warm, large].map(sized));
    });
  }
  return {
    commands: printTable('Commands as the repository grows', commands),
    requests: printTable('A warm service as the repository grows', requests),
    many: printTable(`One service with ${SERVED_REPOSITORIES} copies of httpx`, await manyRepositories(options)),
  };
}

function timeCommands(place, { repeats }) {
  const { django } = REPOSITORIES;
  const hub = inCopy(0, django.hub);
  const time = (work, count, args, prepare) => {
    const samples = Array.from({ length: count }, (_, round) => {
      prepare?.(join(place.cwd, hub), django, round);
      return measure([...AFTERSHOCK, ...args], place);
    });
    const { wall, cpu, memory } = medianOf(samples);
    return { work, 'wall s': wall, 'CPU s': cpu, 'peak MB': memory };
  };
  return [
    time('first index', 1, ['index']),
    ...Object.entries(EDITS).map(([work, edit]) => time(work, repeats, ['index'], edit)),
    time('query, tests', repeats, ['tests', hub]),
    time('query, callers', repeats, ['who-calls', `${hub}#${django.symbol}`, '--json']),
    time('query, impact', repeats, ['impact', hub, '--json']),
  ];
}

async function manyRepositories(options) {
  const source = workingCopy('httpx', 'scale', options);
  const env = environmentFor(cleared(join(options.work, 'homes/scale')));
  const folders = Array.from({ length: SERVED_REPOSITORIES }, (_, index) => cleared(`${source}-${index}`));
  for (const folder of folders) git(source, 'worktree', 'add', '--quiet', '--detach', folder);
  return withServer(folders, env, async (server) => {
    const rows = [];
    for (const round of [1, 2, 3]) {
      const times = [];
      for (const index of folders.keys()) {
        const body = { repo: `httpx-${index}`, files: [REPOSITORIES.httpx.hub] };
        times.push((await server.ask('/impact', body)).milliseconds);
      }
      rows.push({ work: `each asked in turn, round ${round}`, ...spreadOf(times), 'MB after': server.memory() });
    }
    return rows;
  });
}
