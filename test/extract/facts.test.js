import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFacts } from '../../src/extract/extract-facts.ts';
import { outline } from '../../src/extract/outline.ts';
import { dedent } from '../support/resolved.js';

const factsOf = (path, text) => extractFacts(path, dedent(text));

/** Name, kind and lines; a star marks what is exported. The outline of a text must have the same symbols as its facts. */
async function symbolsOf(path, text) {
  const show = ({ symbols }) =>
    symbols
      .slice(1)
      .map(({ name, kind, line, endLine, exported }) => `${name}${exported ? '*' : ''} ${kind} ${line}-${endLine}`);
  const symbols = show(await factsOf(path, text));
  assert.deepEqual(show(await outline(path, dedent(text))), symbols);
  return symbols;
}

test('Python symbols take in their decorators, and overloads share one', async () => {
  const text = `
    LIMIT = 1
    class Kiln:
        @overload
        def fire(self): ...
        def fire(self, hours=1):
            def wait(): ...
            self._heat = local = hours`;
  assert.deepEqual(await symbolsOf('a.py', text), [
    'LIMIT* variable 1-1',
    'Kiln* class 2-7',
    'Kiln.fire* method 3-7',
    'Kiln.fire.wait function 6-6',
    'Kiln._heat field 7-7',
  ]);
});

test('TypeScript symbols are named after what holds them', async () => {
  const text = `
    const fire = () => {}
    export { fire }
    export const tools = { brush() {} }
    export class Kiln { #heat = 1; private vent() {} }
    interface Hot { cool(): void }
    export default function () {}`;
  assert.deepEqual(await symbolsOf('a.ts', text), [
    'fire* function 1-1',
    'tools* variable 3-3',
    'tools.brush* method 3-3',
    'Kiln* class 4-4',
    'Kiln.#heat field 4-4',
    'Kiln.vent method 4-4',
    'Hot interface 5-5',
    'Hot.cool method 5-5',
    'default* function 6-6',
  ]);
});

test('a Go method is named after its receiver', async () => {
  assert.deepEqual(await symbolsOf('a.go', 'package a\nfunc (r *Rack[T]) Top() {}\nfunc größe() {}'), [
    'Rack.Top* method 2-2',
    'größe function 3-3',
  ]);
});

test('tests are named as their runners name them', async () => {
  const namesIn = async (path, text) => (await factsOf(path, text)).testCases.map(({ name }) => name);
  assert.deepEqual(
    await namesIn('test_a.py', 'class TestKiln:\n    def test_fire(self): ...\n    def helper(self): ...'),
    ['TestKiln::test_fire'],
  );
  assert.deepEqual(await namesIn('a.test.ts', `describe('kiln', () => { it.each([1])('fires', () => {}) })`), [
    'kiln > fires',
  ]);
  assert.deepEqual(await namesIn('a_test.go', 'package a\nfunc TestFire() {}\nfunc TestMain() {}\nfunc Testy() {}'), [
    'TestFire',
  ]);
});

test('the surface changes with what other files can see, and not with the rest of a body', async () => {
  const surfaceOf = async (text) => (await factsOf('a.py', text)).surface;
  const before = await surfaceOf('def make():\n    return Kiln()');
  assert.equal(await surfaceOf('\n\ndef make():\n    log()\n    return Kiln()'), before);
  assert.notEqual(await surfaceOf('def make():\n    return Gun()'), before);
});

test('a half-typed file keeps what can be read', async () => {
  const { status, symbols } = await factsOf('a.ts', 'export function first() {}\nexport function second( {\n');
  assert.equal(status, 'partial');
  assert.ok(symbols.some(({ name }) => name === 'first'));
});

test('a JSDoc type changes no hash of an outline', async () => {
  const hashes = async (text) => (await outline('a.js', text)).symbols.map(({ head, body }) => head + body);
  const code = 'function fire(k) { return k }';
  const comment = `/** @typedef {import('./k').Kiln} Kiln */\n/** @param {Kiln} k @returns {Kiln} */\n`;
  assert.deepEqual(await hashes(comment + code), await hashes(code));
});

test("a class's own body does not change when it gets its first method", async () => {
  const bodyOf = async (text) => (await outline('a.py', text)).symbols.find(({ name }) => name === 'Pot').body;
  assert.equal(
    await bodyOf('class Pot:\n    size = 1\n    def fill(self): ...'),
    await bodyOf('class Pot:\n    size = 1'),
  );
  assert.notEqual(await bodyOf('class Pot:\n    size = 1\n    log()'), await bodyOf('class Pot:\n    size = 1'));
});
