// How often each risk level, and each signal, fires on real commits. Each is judged as a diff against its parent's index.
// Usage: node evals/risk.js [--clones DIR] [--commits 100]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createApp } from '../src/app.ts';
import { LOCAL_CALLER } from '../src/model/caller.ts';
import { RISK_LEVELS } from '../src/model/impact.ts';
import { readSettings } from '../src/settings/read-settings.ts';
import { sourceOf, SUITES } from './suites.js';

const SIGNALS = {
  misfit: /no longer fits/,
  publicName: /^A public (name|signature)/,
  godNode: /among the most used/,
  surprise: /a surprising connection/,
  untested: /^No test reaches/,
  companion: /is usually part of/,
};
const signalOf = (reason) => Object.keys(SIGNALS).find((name) => SIGNALS[name].test(reason)) ?? 'blind';

const { values } = parseArgs({
  options: { clones: { type: 'string' }, commits: { type: 'string', default: '100' }, verbose: { type: 'boolean' } },
});
const scratch = mkdtempSync(join(tmpdir(), 'aftershock-risk-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const app = await createApp(readSettings({ AFTERSHOCK_HOME: join(scratch, 'home') }));

async function firings({ repository, commit }) {
  const repo = repository.split('/')[1];
  const source = join(scratch, repo);
  const git = (...args) => execFileSync('git', ['-C', source, ...args], { encoding: 'utf8', maxBuffer: Infinity });
  execFileSync('git', ['clone', '-q', '--', sourceOf(repository, values.clones), source]);
  const fired = [];
  for (const sha of git('rev-list', '--first-parent', '--reverse', `-${values.commits}`, commit).trim().split('\n')) {
    git('checkout', '-q', '--detach', `${sha}^`);
    await app.catalog.index({ source });
    const request = { repo, diff: git('diff', `${sha}^`, sha), title: git('log', '-1', '--format=%s', sha).trim() };
    const { risk } = await app.impact(request, { caller: LOCAL_CALLER });
    if (values.verbose && risk.level !== 'low')
      console.log(repo, sha.slice(0, 8), risk.level, risk.reasons.join(' | '));
    fired.push(new Set([risk.level, ...risk.reasons.map(signalOf)]));
  }
  return fired;
}

const percents = (fired) =>
  Object.fromEntries(
    [...RISK_LEVELS, ...Object.keys(SIGNALS), 'blind'].map((name) => [
      name,
      Math.round((100 * fired.filter((names) => names.has(name)).length) / fired.length),
    ]),
  );

const byRepository = new Map();
for (const suite of SUITES.test) byRepository.set(suite.repository, await firings(suite));
byRepository.set('all', [...byRepository.values()].flat());
await app.close();
console.table(Object.fromEntries([...byRepository].map(([name, fired]) => [name, percents(fired)])));
