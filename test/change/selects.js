import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';

export const pythonTest = (imports, body, parameters = '') =>
  `${imports}\n\n\ndef test_it(${parameters}):\n    ${body}\n`;

export const namesOf = ({ tests }) => tests.map(({ path }) => basename(path)).sort();

/** Each case is a symbol or a path, and the names of the files that it selects with no blind spot. */
export function selects(repository, cases) {
  for (const [title, [target, ...names]] of Object.entries(cases)) {
    it(title, async () => {
      const isFile = target.includes('/') && !target.includes('#');
      const { answer } = await answerImpact(repository, isFile ? { files: [target] } : { symbols: [target] });
      const reasons = answer.tests.map(({ reasons: [reason] }) => reason).join('\n');
      assert.deepEqual([namesOf(answer), answer.unseen], [names, []], `${JSON.stringify(answer.unseen)}\n${reasons}`);
    });
  }
}
