import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { git } from './measure.js';
import { spreadOf } from './server.js';

const OF_EACH_KIND = 60;

/** `count` Python files, spread evenly over the repository. */
export function sampleFiles(folder, count, pattern = /\.py$/) {
  const paths = git(folder, 'ls-files')
    .split('\n')
    .filter((path) => pattern.test(path));
  const withCode = paths.filter((path) => /^\s+return \w/m.test(readFileSync(join(folder, path), 'utf8')));
  return Array.from({ length: count }, (_, index) => withCode[Math.floor((index * withCode.length) / count)]);
}

/** A diff that changes the first `return` of a file. */
export function diffOf(folder, path) {
  const lines = readFileSync(join(folder, path), 'utf8').split('\n');
  const at = lines.findIndex((line) => /^\s+return \w/.test(line));
  const hunk = `@@ -${at + 1} +${at + 1} @@\n-${lines[at]}\n+${lines[at].replace('return ', 'return not ')}\n`;
  return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunk}`;
}

/** Bodies for POST /impact, by kind. */
export async function questionsFor(folder, server) {
  const files = sampleFiles(folder, OF_EACH_KIND);
  const { hotspots } = (await server.ask('/tools/hotspots', { limit: OF_EACH_KIND })).json();
  return {
    'a file': files.map((path) => ({ files: [path] })),
    'a diff': files.map((path) => ({ diff: diffOf(folder, path), title: 'Negate a result' })),
    'a most used symbol': hotspots.map(({ id }) => ({ symbols: [id] })),
  };
}

/** Warms the service with a third of the questions, and times the rest, each asked for the first time. */
export async function timeQuestions(questions, server) {
  const isWarmUp = (_, index) => index % 3 === 2;
  for (const body of Object.values(questions).flat().filter(isWarmUp)) await server.ask('/impact', body);
  const rows = [];
  for (const [kind, bodies] of Object.entries(questions)) {
    const times = [];
    for (const body of bodies.filter((body, index) => !isWarmUp(body, index))) {
      times.push((await server.ask('/impact', body)).milliseconds);
    }
    rows.push({ work: `POST /impact, ${kind}`, ...spreadOf(times) });
  }
  return rows;
}
