import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { EDITS } from './edits.js';
import { cleared, printTable } from './measure.js';
import { diffOf, questionsFor, sampleFiles, timeQuestions } from './questions.js';
import { REPOSITORIES, workingCopy } from './repositories.js';
import { spreadOf, withServer } from './server.js';
import { environmentFor } from './tools.js';

const CLIENTS = 32;
const FILES_IN_DIFF = 2000;
const STREAMS = 200;
const ROUND_MS = 5000;
const LEAVERS = 32;
/** How long a client that leaves waits for its answer. */
const PATIENCE_MS = 200;

/** Latency on Django: on SQLite, and on Neo4j too if NEO4J_URI is set. */
export async function measureService(options) {
  const neo4j = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('NEO4J_')));
  const stores = { SQLite: {}, ...(neo4j.NEO4J_URI && { Neo4j: neo4j }) };
  const [rows, costs, goals] = [[], [], []];
  for (const [store, settings] of Object.entries(stores)) {
    const folder = workingCopy('django', 'service', options);
    const env = { ...environmentFor(cleared(join(options.work, 'homes/service'))), ...settings };
    await withServer([folder], env, async (server) => {
      const questions = await questionsFor(folder, server);
      const bodies = Object.values(questions).flat();
      const warm = [...(await timeQuestions(questions, server)), await afterEdits(folder, server)];
      const loaded = await underLoad(folder, inTurn(bodies), server);
      const [alone, disturbed] = await withLeavers(inTurn(bodies), server);
      const health = loaded.filter(({ work }) => work.includes('/healthz')).map((row) => row['max ms']);
      goals.push(
        { goal: `${store}: slowest /healthz under load, ms`, figure: Math.max(...health), limit: 100 },
        {
          goal: `${store}: p95 with clients that leave, over that without`,
          figure: disturbed['p95 ms'] / alone['p95 ms'],
          limit: 1.5,
        },
      );
      const measured = [...warm, ...loaded, alone, disturbed];
      rows.push(...measured.map((row) => ({ store, errors: 0, ...row })));
      costs.push(...(await closedStreams(bodies, server)).map((row) => ({ store, ...row })));
      await server.ask('/tools/drop_repo', { repo: 'django' });
    });
  }
  return {
    latency: printTable('A warm service on Django', rows),
    cost: printTable('What a request costs', costs),
    goals,
  };
}

async function afterEdits(folder, server) {
  const { django } = REPOSITORIES;
  const times = [];
  for (let round = 0; round < 5; round++) {
    EDITS['update, body edited'](join(folder, django.hub), django);
    times.push((await server.ask('/impact', { files: [django.hub] })).milliseconds);
  }
  return { work: 'POST /impact just after an edit', ...spreadOf(times) };
}

/** Sends again as soon as it has its reply, or `pauseMs` later, until `work` has ended. */
async function during(work, send, pauseMs) {
  const state = { going: true };
  const stop = () => (state.going = false);
  work.then(stop, stop);
  const replies = [];
  while (state.going) {
    const { status, milliseconds } = (await send()) ?? {};
    replies.push({ status, milliseconds });
    if (pauseMs) await setTimeout(pauseMs);
  }
  return replies;
}

const crowd = async (count, client) => (await Promise.all(Array.from({ length: count }, client))).flat();

const rowOf = (work, replies) => ({
  work,
  errors: replies.filter(({ status }) => status !== 200).length,
  ...spreadOf(replies.map(({ milliseconds }) => milliseconds)),
});

function inTurn(bodies) {
  let next = 0;
  return () => bodies[next++ % bodies.length];
}

/** Busy clients and a health check, for as long as `work` takes. */
async function beside(label, work, clients, nextBody, server) {
  const [health, answers] = await Promise.all([
    during(work, () => server.send('/healthz'), 20),
    crowd(clients, () => during(work, () => server.send('/impact', nextBody()))),
    work,
  ]);
  const load = `${label} and ${clients} ${clients === 1 ? 'client' : 'clients'}`;
  return [rowOf(`POST /impact, ${load}`, answers), rowOf(`GET /healthz, ${load}`, health)];
}

async function underLoad(folder, nextBody, server) {
  const reindex = () => server.ask('/tools/index_repo', { repo: 'django', clear: true });
  const files = [...new Set(sampleFiles(folder, FILES_IN_DIFF))];
  const diff = files.map((path) => diffOf(folder, path)).join('');
  const alone = await beside('re-index', reindex(), 1, nextBody, server);
  const both = Promise.all([server.ask('/impact', { diff }), reindex()]);
  const crowded = await beside('re-index, huge diff', both, CLIENTS, nextBody, server);
  return [...alone, ...crowded, rowOf(`POST /impact, that diff of ${files.length} files`, (await both).slice(0, 1))];
}

/** The same patient clients without and with impatient ones, in alternate rounds so that drift hits both alike. */
async function withLeavers(nextBody, server) {
  const replies = { alone: [], disturbed: [] };
  for (let round = 0; round < 6; round++) {
    const leavers = round % 2 === 0 ? 0 : LEAVERS;
    const work = setTimeout(ROUND_MS);
    const [answers] = await Promise.all([
      crowd(CLIENTS, () => during(work, () => server.send('/impact', nextBody()))),
      crowd(leavers, () => during(work, () => server.abandon('/impact', nextBody(), PATIENCE_MS))),
    ]);
    replies[leavers ? 'disturbed' : 'alone'].push(...answers);
  }
  return [
    rowOf(`POST /impact, ${CLIENTS} clients`, replies.alone),
    rowOf(`POST /impact, ${CLIENTS} clients and ${LEAVERS} that leave and retry`, replies.disturbed),
  ];
}

/** The CPU time of streams that are closed as soon as they are asked for, beside that of the same ones answered. */
async function closedStreams(bodies, server) {
  async function cpuOf(work, send) {
    const nextBody = inTurn(bodies);
    const before = server.cpuSeconds();
    for (let sent = 0; sent < STREAMS; sent++) await send(nextBody());
    await server.ask('/impact', nextBody());
    await setTimeout(1000);
    return { work, requests: STREAMS, 'CPU s': server.cpuSeconds() - before, 'peak MB': server.peakMemory() };
  }
  return [
    await cpuOf('answered', (body) => server.ask('/impact', body)),
    await cpuOf('closed at once', (body) => server.abandon('/impact', body, 0)),
  ];
}
