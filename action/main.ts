import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addPath, getBooleanInput, getInput, setFailed, setOutput, summary, warning } from '@actions/core';
import { context } from '@actions/github';
import { asOperand } from '../src/runners/runner.ts';
import { messageOf } from '../src/model/errors.ts';
import type { ImpactAnswer } from '../src/model/impact.ts';
import { shellLine, shellLineIn } from '../src/model/shell.ts';
import { needsAttention } from '../src/present/answer/triage.ts';
import { reportOf } from './report.ts';
import { checkoutFolder, requireHistory, trusting } from './checkout.ts';
import { keepComment } from './comment.ts';
import { judge, PROGRAM } from './judge.ts';

const scratch = (name: string) => mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), `aftershock-${name}-`));

/** Gives the job's later steps an `aftershock` that uses this Node and the cached index, where a recording is kept. */
function offerCommand(variables: Record<string, string | undefined>): void {
  const folder = scratch('bin');
  const settings = Object.entries(variables).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
  const script = `#!/bin/sh\nexec ${shellLine(['env', ...settings, process.execPath, PROGRAM])} "$@"\n`;
  writeFileSync(join(folder, 'aftershock'), script, { mode: 0o755 });
  addPath(folder);
}

function setOutputs(answer: ImpactAnswer, base = ''): void {
  const file = join(scratch('answer'), 'answer.json');
  writeFileSync(file, JSON.stringify(answer));
  const tests = answer.tests.map(({ path }) => asOperand(path));
  setOutput('risk', answer.risk.level);
  setOutput('tests', tests.join('\n'));
  setOutput('tests-json', tests);
  setOutput(
    'commands',
    answer.commands.map((command) => ({ ...command, run: shellLineIn(command) })),
  );
  setOutput('run-all', answer.runAll);
  setOutput('base', base);
  setOutput('answer-file', file);
}

try {
  const wantsComment = getBooleanInput('comment');
  const folder = checkoutFolder();
  const trust = trusting(folder);
  Object.assign(process.env, trust);
  offerCommand({ ...trust, AFTERSHOCK_HOME: process.env.AFTERSHOCK_HOME });
  await requireHistory(folder);
  const { answer, tripped, base } = await judge(folder);
  setOutputs(answer, base);
  const report = reportOf(answer);
  await summary.addRaw(report, true).write();
  for (const { message } of answer.warnings) warning(message);

  const pullRequest = context.payload.pull_request?.number;
  if (wantsComment && pullRequest !== undefined) {
    // The token of a pull request from a fork cannot write, which must not fail the job.
    await keepComment(getInput('token'), pullRequest, report, needsAttention(answer)).catch((error: unknown) =>
      warning(
        `The comment was not written: ${messageOf(error)}. It needs "pull-requests: write". The job summary has the answer.`,
      ),
    );
  }
  if (tripped) setFailed(`The risk is ${answer.risk.level}. ${answer.risk.reasons.join(' ')}`);
} catch (error) {
  setFailed(messageOf(error));
}
