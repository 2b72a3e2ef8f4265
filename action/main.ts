import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getBooleanInput, getInput, setFailed, setOutput, summary, warning } from '@actions/core';
import { context } from '@actions/github';
import { asOperand } from '../src/runners/runner.ts';
import { messageOf } from '../src/model/errors.ts';
import type { ImpactAnswer } from '../src/model/impact.ts';
import { keepComment } from './comment.ts';
import { judge } from './judge.ts';

function setOutputs(answer: ImpactAnswer): void {
  const file = join(mkdtempSync(join(process.env.RUNNER_TEMP ?? tmpdir(), 'aftershock-answer-')), 'answer.json');
  writeFileSync(file, JSON.stringify(answer));
  const tests = answer.tests.map(({ path }) => asOperand(path));
  setOutput('risk', answer.risk.level);
  setOutput('tests', tests.join('\n'));
  setOutput('tests-json', tests);
  setOutput('run-all', answer.runAll);
  setOutput('answer-file', file);
}

try {
  const wantsComment = getBooleanInput('comment');
  const { answer, tripped } = await judge();
  setOutputs(answer);
  await summary.addRaw(answer.answer, true).write();
  for (const { message } of answer.warnings) warning(message);

  const pullRequest = context.payload.pull_request?.number;
  if (wantsComment && pullRequest !== undefined) {
    // The token of a pull request from a fork cannot write, which must not fail the job.
    await keepComment(getInput('token'), pullRequest, answer.answer).catch((error: unknown) =>
      warning(
        `The comment was not written: ${messageOf(error)}. It needs "pull-requests: write". The job summary has the answer.`,
      ),
    );
  }
  if (tripped) setFailed(`The risk is ${answer.risk.level}. ${answer.risk.reasons.join(' ')}`);
} catch (error) {
  setFailed(messageOf(error));
}
