import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EDITS } from './edits.js';
import { inCopy, largeRepository } from './large-repository.js';
import { cleared, git, measure, medianOf, percentile, printTable } from './measure.js';
import { diffOf, sampleFiles } from './questions.js';
import { REPOSITORIES, workingCopy } from './repositories.js';
import { spreadOf, withServer } from './server.js';
import { AFTERSHOCK, environmentFor } from './tools.js';

const COMMITS_PER_COPY = 10_000;
const FILES_IN_DIFF = 2000;
const LOCAL_QUESTIONS = 20;
const SERVED_REPOSITORIES = 100;
/** Every copy has these files, and the questions are about those of the first. */
const FIRST_COPY = /^part0\/.*\.py$/;

/** The same work on Django once and many times over. */
export async function measureScale(options) {
  const sizes = [];
  for (const copies of [1, options.copies]) {
    const cwd = await largeRepository({ copies, commits: copies * COMMITS_PER_COPY }, options);
    const env = environmentFor(cleared(join(options.work, 'homes/scale')));
    git(cwd, 'reset', '--quiet', '--hard');
    const rows = [...timeCommands({ cwd, env }, options), ...(await timeRequests(cwd, env))];
    sizes.push(printTable(`Django ${copies} times over`, rows));
  }
  const [small, large] = sizes.map((rows) => (work) => rows.find((row) => row.work.startsWith(work)));
  const growth = (work, limit) => ({
    goal: `${options.copies} times the size: ${work}, over that of one`,
    figure: large(work)['wall s'] / small(work)['wall s'],
    limit,
  });
  const memory = ({ work, 'peak MB': figure }, size) => ({ goal: `${size}: ${work}, peak MB`, figure, limit: 1024 });
  const goals = [
    growth('first index', 1.2 * options.copies),
    growth('POST /impact, a local', 2),
    growth('query, tests', 2),
    memory(small('impact of a diff'), 'Django'),
    memory(large('impact of a diff'), `${options.copies} times the size`),
  ];
  return { sizes, goals };
}

async function timeRequests(cwd, env) {
  const diffsOf = (count) => [...new Set(sampleFiles(cwd, count, FIRST_COPY))].map((path) => diffOf(cwd, path));
  const local = await withServer([cwd], env, async (server) => {
    const times = [];
    for (const diff of diffsOf(2 * LOCAL_QUESTIONS)) times.push((await server.ask('/impact', { diff })).milliseconds);
    // The first half warms the service.
    const wall = percentile(times.slice(LOCAL_QUESTIONS), 0.5) / 1000;
    return { work: 'POST /impact, a local diff', 'wall s': wall, 'peak MB': server.peakMemory() };
  });
  const diffs = largeDiff(cwd);
  const { wall, cpu, memory } = measure([...AFTERSHOCK, 'impact', '--diff', '-', '--json'], {
    cwd,
    env,
    input: diffs.join(''),
  });
  return [
    local,
    { work: `impact of a diff of ${diffs.length} files`, 'wall s': wall, 'CPU s': cpu, 'peak MB': memory },
  ];
}

/** One copy has fewer files with a `return` than that, so the others get a new first line. */
function largeDiff(cwd) {
  const paths = git(cwd, 'ls-files', 'part0/*.py').split('\n');
  const texts = paths.map((path) => ({ path, text: readFileSync(join(cwd, path), 'utf8') })).filter(({ text }) => text);
  return texts.slice(0, FILES_IN_DIFF).map(({ path, text }) => {
    if (/^\s+return \w/m.test(text)) return diffOf(cwd, path);
    return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -0,0 +1 @@\n+ADDED = 1\n`;
  });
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
    time('first query, tests', 1, ['tests', hub]),
    time('query, tests', repeats, ['tests', hub]),
    time('query, callers', repeats, ['who-calls', `${hub}#${django.symbol}`, '--json']),
    time('query, impact', repeats, ['impact', hub, '--json']),
  ];
}

/** One service with many repositories. */
export async function measureMany(options) {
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
    return printTable(`One service with ${SERVED_REPOSITORIES} copies of httpx`, rows);
  });
}
