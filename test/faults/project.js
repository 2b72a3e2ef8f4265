import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { scratchRepo } from '../support/scratch.js';

/** Every caller's name ends in the edition's number, so one answer shows whether it comes from one whole index. */
function edition(number, size) {
  const callers = Array.from({ length: size }, (_, index) => [
    `user_${index}.py`,
    `from core import send\n\ndef use_${number}():\n    return send(${index})\n`,
  ]);
  return Object.fromEntries(callers);
}

export function project(size = 20) {
  const name = `project-${randomUUID()}`;
  const repo = scratchRepo({ 'core.py': 'def send(value):\n    return value\n', ...edition(1, size) }, name);
  return {
    ...repo,
    name,
    question: { repo: name, symbol: 'core.py#send', limit: 5000 },
    whoCalls: ['who-calls', 'core.py#send', '--limit', '5000', '--json'],
    publish: (number) => repo.commit(edition(number, size)),
    /** The edition that an answer of who_calls is of. It fails on a mixed or partial one. */
    editionOf({ callers }) {
      const names = new Set(callers.map(({ symbol }) => symbol));
      assert.deepEqual([callers.length, names.size], [size, 1]);
      return Number([...names][0].slice('use_'.length));
    },
  };
}
