import assert from 'node:assert/strict';
import { it } from 'node:test';
import { isPromise } from '../../src/impact/change/is-promise.ts';

it('tells a member that subtypes must bring from one that they may', () => {
  const members = [
    ['a.py', false, '@abc.abstractmethod\ndef run(self):\n    ...', true],
    ['a.py', false, 'def run(self):\n    return "abstract"', false],
    ['A.java', false, 'protected abstract void run();', true],
    ['A.java', true, '@Tag({"a"})\nvoid run(int times);', true],
    ['A.java', true, 'default void run() {\n}', false],
    ['A.java', true, 'int run = 3;', false],
    ['A.cs', true, 'int run { get; }', true],
    ['A.cs', true, 'int run() => 1;', false],
    ['a.rs', true, 'fn run(&self) -> u8;', true],
    ['a.rs', true, 'fn run(&self) -> u8 { 1 }', false],
    ['a.h', false, 'virtual void run() const = 0;', true],
    ['a.ts', true, 'run(): { ok: boolean }', true],
    ['a.ts', true, 'run?(): void', false],
  ];
  for (const [path, inInterface, text, expected] of members) {
    assert.equal(isPromise(path, 'A.run', text, inInterface), expected, text);
  }
});
