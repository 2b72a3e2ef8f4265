import assert from 'node:assert/strict';
import { test } from 'node:test';
import { outline } from '../../src/extract/outline.ts';
import { indexed } from '../support/indexed.js';

const times = (count, make, between) => Array.from({ length: count }, (_, at) => make(at)).join(between);
const branches = (count, open = '(', close = ')') =>
  `${times(count, (at) => `if ${open}n == ${at}${close} { step(); }`, ' else\n')} else { last(); }`;

const FILES = {
  'a.js': `function step() {}\nfunction last() {}\nfunction pick(n) { ${branches(3000)} }\n`,
  'b.ts': `function last() { return ''; }\nconst pick = () => last() + ${times(2000, String, ' + ')};\n`,
  'c.py': `def last(): ...\ndef pick():\n    return last()${'.strip()'.repeat(1000)}\n`,
  'd.c': `void step() {}\nvoid last() {}\nvoid pick(int n) { ${branches(400)} }\n`,
  'E.java': `class E { void step() {} void last() {} void pick(int n) { ${branches(800)} } }\n`,
  'f.go': `package f\nfunc step() {}\nfunc last() {}\nfunc pick(n int) { ${branches(800, '', '')} }\n`,
  'g.rs': `fn step() {}\nfn last() {}\nfn pick(n: u32) { ${branches(400, '', '')} }\n`,
};

test('a long chain of branches, operators or calls is read to its end', async () => {
  const { graph } = (await indexed(FILES)).snapshot;
  assert.deepEqual(
    graph.files.filter(({ status }) => status !== 'parsed'),
    [],
  );
  const users = graph.named('last').map((node) => graph.edgesTo(node).map(({ from }) => graph.symbol(from).name));
  assert.deepEqual(users.map(String), ['E.pick', 'pick', 'pick', 'pick', 'pick', 'pick', 'pick']);
});

test('an edit at the end of such a chain changes the body', async () => {
  const bodyOf = async (text) => (await outline('a.js', text)).symbols.at(-1).body;
  assert.notEqual(await bodyOf(FILES['a.js']), await bodyOf(FILES['a.js'].replace('{ last(); }', '{ step(); }')));
});
