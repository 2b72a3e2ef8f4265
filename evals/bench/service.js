import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { EDITS } from './edits.js';
import { cleared, printTable } from './measure.js';
import { questionsFor, timeQuestions } from './questions.js';
import { REPOSITORIES, workingCopy } from './repositories.js';
import { spreadOf, withServer } from './server.js';
import { environmentFor } from './tools.js';

const CLIENTS = 50;

/** Latency on Django: on SQLite, and on Neo4j too if NEO4J_URI is set. */
export async function measureService(options) {
  const neo4j = Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('NEO4J_')));
  const stores = { SQLite: {}, ...(neo4j.NEO4J_URI && { Neo4j: neo4j }) };
  const rows = [];
  for (const [store, settings] of Object.entries(stores)) {
    const folder = workingCopy('django', 'service', options);
    const env = { ...environmentFor(cleared(join(options.work, 'homes/service'))), ...settings };
    await withServer([folder], env, async (server) => {
      const questions = await questionsFor(folder, server);
      const measured = [
        ...(await timeQuestions(questions, server)),
        await afterEdits(folder, server),
        ...(await duringReindex(Object.values(questions).flat(), 1, server)),
        ...(await duringReindex(Object.values(questions).flat(), CLIENTS, server)),
      ];
      rows.push(...measured.map((row) => ({ store, errors: 0, ...row })));
      await server.ask('/tools/drop_repo', { repo: 'django' });
    });
  }
  return printTable('A warm service on Django', rows);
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

/** Each client asks again as soon as it has its answer, until a re-index from nothing has ended. */
async function duringReindex(bodies, clients, server) {
  const state = { indexing: true, next: 0 };
  async function keepAsking(send, pause) {
    const replies = [];
    while (state.indexing) {
      const { status, milliseconds } = await send();
      replies.push({ status, milliseconds });
      if (pause) await setTimeout(pause);
    }
    return replies;
  }
  const client = () => keepAsking(() => server.send('/impact', bodies[state.next++ % bodies.length]));
  const [, health, ...answers] = await Promise.all([
    server.ask('/tools/index_repo', { repo: 'django', clear: true }).finally(() => (state.indexing = false)),
    keepAsking(() => server.send('/healthz'), 50),
    ...Array.from({ length: clients }, client),
  ]);
  const row = (route, replies) => ({
    work: `${route}, re-index and ${clients} ${clients === 1 ? 'client' : 'clients'}`,
    errors: replies.filter(({ status }) => status !== 200).length,
    ...spreadOf(replies.map(({ milliseconds }) => milliseconds)),
  });
  return [row('POST /impact', answers.flat()), row('GET /healthz', health)];
}
