import { type Command, InvalidArgumentError } from 'commander';
import type { WeighedTest } from '../impact/recorded/chances.ts';
import { type Cuts, cutTests } from '../impact/recorded/cut.ts';
import type { Repository } from '../model/repository.ts';
import { counted, inline } from '../present/wording.ts';
import { note } from './print/terminal.ts';

const SECONDS: Record<string, number> = { ms: 0.001, s: 1, sec: 1, m: 60, min: 60, h: 3600 };
const TIME_PART = /(\d*\.?\d+) ?(ms|sec|min|[smh]) ?/g;
const MOST_SHARDS = 1000;

function share(text: string): number {
  const [, digits, percent] = /^(\d*[.,]?\d+) ?(%?)$/.exec(text.trim()) ?? [];
  const value = Number(digits?.replace(',', '.')) / (percent ? 100 : 1);
  if (value > 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a share above 0 and up to 1, such as 0.95 or 95%.');
}

function duration(text: string): number {
  const written = text.trim().toLowerCase();
  const parts = written.replace(TIME_PART, '') === '' ? [...written.matchAll(TIME_PART)] : [];
  const seconds = parts.reduce((total, [, amount, unit = '']) => total + Number(amount) * Number(SECONDS[unit]), 0);
  if (seconds > 0) return seconds;
  throw new InvalidArgumentError('Give a time with its unit, such as 90s, 5m or 1h30m.');
}

function shard(text: string): Cuts['shard'] {
  const [index = 0, count = 0] = /^(\d+) ?\/ ?(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InvalidArgumentError(`Give K/N, such as 2/4. K counts from 1, and N is at most ${MOST_SHARDS}.`);
}

export const withCutOptions = (command: Command): Command =>
  command
    .option(
      '--confidence <share>',
      'keep only the likeliest tests that hold this share of the expected failures',
      share,
    )
    .option('--time-budget <time>', 'keep the tests that find the most in this time, such as 5m', duration)
    .option('--shard <k/n>', 'take one of n parts of about the same duration', shard);

/** Applies the options to a selection, and says what they gave up. */
export async function cutSelection<Selection extends { tests: WeighedTest[]; runAll: boolean }>(
  repository: Repository,
  selection: Selection,
  cuts: Cuts,
) {
  const recording = cuts.timeBudget === undefined && !cuts.shard ? undefined : await repository.recording?.();
  const durations = recording?.results.flatMap(({ seconds }) => (seconds > 0 ? seconds : [])) ?? [];
  const { tests, givenUp, shareGivenUp } = cutTests(selection.tests, cuts, durations);
  if (givenUp.length > 0) {
    const lost = `${counted(givenUp.length, 'test file')} of ${selection.tests.length}, with ${Math.ceil(100 * shareGivenUp)}% of the expected failures`;
    note(`warning: Gave up ${lost}: ${inline(givenUp, ({ path }) => path)}. A pass is no proof that they would pass.`);
  }
  if (cuts.shard) note(`Shard ${cuts.shard.index} of ${cuts.shard.count} has ${counted(tests.length, 'test file')}.`);
  return { ...selection, tests, givenUp, runAll: selection.runAll && tests.length === selection.tests.length };
}
