import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { SIGNATURES } from '../../src/model/outline.ts';
import { valueIn } from '../../src/model/topics.ts';

const SOURCES = {
  'a.py': {
    text: 'class A(ABC):\n    @abc.abstractmethod\n    def must(self): ...\n    def may(self):\n        return "abstract"\n    async def later(self): ...\n',
    abstract: ['A', 'A.must'],
    promise: ['A.later'],
  },
  'A.java': {
    text: 'interface I { @Tag({"a"}) void must(int n); default void may() {} int N = 3; }\nabstract class A { protected abstract void must(); void may() {} }\n',
    abstract: ['I.must', 'A', 'A.must'],
    promise: [],
  },
  'A.cs': {
    text: 'interface I { int Must { get; } int May() => 1; Task<int> Later(); }\nabstract class A { public abstract void Must(); void May() {} }\n',
    abstract: ['I.Must', 'I.Later', 'A', 'A.Must'],
    promise: ['I.Later'],
  },
  'a.rs': {
    text: 'trait T { fn must(&self) -> u8; fn may(&self) -> u8 { 1 } }\nasync fn later() {}\n',
    abstract: ['T.must'],
    promise: ['later'],
  },
  'a.hpp': {
    text: 'class A { virtual void must() const = 0; virtual void may(int n = 0); };\n',
    abstract: ['A.must'],
    promise: [],
  },
  'a.go': { text: 'package a\ntype I interface{ Must() }\nfunc May() {}\n', abstract: ['I.Must'], promise: [] },
  'a.php': {
    text: '<?php\ninterface I { function must(); }\nabstract class A { abstract function must(); function may() {} }\n',
    abstract: ['I.must', 'A', 'A.must'],
    promise: [],
  },
  'a.ts': {
    text: `interface I { must(a?: 1): { ok: boolean }; may?(): void; readonly size?: number; later(): Promise<void> }
abstract class A { abstract must(): void; may() {} async soon() {} }
const arrow = async () => 1;\n`,
    abstract: ['I.must', 'I.later', 'A', 'A.must'],
    promise: ['I.later', 'A.soon', 'arrow'],
  },
};

for (const [path, { text, ...expected }] of Object.entries(SOURCES)) {
  test(`${path}: what heirs must implement, and what has to be awaited`, async () => {
    const { symbols } = await extractFacts(path, text);
    const marked = (mark) => symbols.filter((symbol) => symbol[mark]).map(({ name }) => name);
    assert.deepEqual({ abstract: marked('abstract'), promise: marked('promise') }, expected);
  });
}

test('signatures are stored as a caller sees them', async () => {
  const { topics } = await extractFacts('a.py', 'class A:\n    def put(self, key: str, *, force=False): ...\n');
  const parameters = [
    { name: 'key', required: true, passing: 'either', type: 'str' },
    { name: 'force', required: false, passing: 'keyword' },
  ];
  assert.deepEqual(valueIn(topics, SIGNATURES), [['A.put', [parameters]]]);
});
