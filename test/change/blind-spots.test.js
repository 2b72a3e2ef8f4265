import assert from 'node:assert/strict';
import { it } from 'node:test';
import { answerImpact } from '../../src/impact/answer/answer-impact.ts';
import { indexed } from '../support/indexed.js';
import { answerBothWays, codesOf } from './both-sides.js';

const method = (name, result) => `    def ${name}(self):\n        return ${result}\n\n`;
const FILES = {
  'post/box.py': `class Box:\n${method('get', 11)}${method('frank', 22)}${method('weigh', 33)}${method('send', 44)}`,
  'post/desk.py': 'def serve(thing):\n    return thing.get(), thing.frank(), thing.send()\n',
  'examples/scale.py': 'def show(thing):\n    return thing.weigh()\n',
  'tests/test_box.py': `from post.box import Box
from post.desk import serve


def test_box():
    assert Box().get() and Box().frank() and Box().weigh() and serve(Box())
`,
};
const verdictOn = (answer) => [codesOf(answer), answer.risk.level];
const afterEditing = async (text) => verdictOn((await answerBothWays(FILES, { 'post/box.py': [text, '0'] })).before);
const BLIND = [['unresolved_uses'], 'elevated'];

it('raises the risk for an unresolved use of a telling name', async () => {
  assert.deepEqual(await afterEditing('22'), BLIND);
});

it('raises it for a common name if the symbol has no other use', async () => {
  assert.deepEqual(await afterEditing('44'), BLIND);
});

it('keeps quiet about a common name, and about a use in an example', async () => {
  assert.deepEqual(
    [await afterEditing('11'), await afterEditing('33')],
    [
      [[], 'low'],
      [[], 'low'],
    ],
  );
});

it('mentions a common name to one who asks about that symbol, and leaves the risk alone', async () => {
  const { answer } = await answerImpact(await indexed(FILES), { symbols: ['Box.get'] });
  assert.deepEqual(verdictOn(answer), [['unresolved_uses'], 'low']);
  assert.match(answer.warnings[0].message, /get at post\/desk\.py:2/);
});
