import assert from 'node:assert/strict';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { scratchRepo } from '../support/scratch.js';

export const changedOf = ({ changed }) =>
  changed.map(({ path, symbol, kind, to }) => `${kind} ${path}#${symbol}${to ? ` ${to}` : ''}`).sort();
/** `!` marks a use that no longer fits. */
export const breaksOf = ({ breaks }) =>
  breaks.map(({ file, symbol, misfit }) => `${misfit ? '!' : ''}${file}#${symbol}`).sort();
export const testsOf = ({ tests }) => tests.map(({ path }) => path).sort();
export const codesOf = ({ warnings }) => warnings.map(({ code }) => code);

/** Answers a change from an index before it and from one after it, and checks that they agree. */
export async function answerBothWays(files, changes, diffOptions = [], usersKeepNames = true) {
  const repo = scratchRepo(files);
  const old = await indexed(repo);
  const edited = Object.entries(changes).map(([path, change]) => {
    if (!Array.isArray(change)) return [path, change];
    assert.ok(files[path].includes(change[0]), `${path} does not hold ${change[0]}`);
    return [path, files[path].replaceAll(...change)];
  });
  repo.commit(Object.fromEntries(edited));
  const diff = repo.git('diff', ...diffOptions, 'HEAD~');
  const { answer: before } = await answerImpact(old, { diff });
  const { answer: after } = await answerImpact(await indexed(repo), { diff });
  assert.deepEqual(after.changed, before.changed, 'changed, with the index after and before');
  const told = ({ breaks }) =>
    breaks.map(({ file, symbol, uses, misfit }) => `${file}#${symbol} ${uses} ${misfit}`).sort();
  if (usersKeepNames) assert.deepEqual(told(after), told(before), 'breaks, with the index after and before');
  return { before, after, diff };
}
