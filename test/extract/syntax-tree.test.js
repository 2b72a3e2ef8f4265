import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Parser } from 'web-tree-sitter';
import { createParser, loadGrammar } from '../../src/extract/syntax-tree.ts';
import { LANGUAGES } from '../../src/languages/registry.ts';

// Every grammar gets the same text. What is not in its language gives errors and missing nodes, which must agree too.
const TEXTS = [
  '',
  `  # naïve 🐍\nclass A(B):\n    def f(self, x: int = 1) -> str:\n        return f"{x}" + \\\n '${'long '.repeat(80)}'\n`,
  'package a\n// note\nimport "b"\nfunc (s *S[T]) F(a, b int) (c error) { for i := range a { go b.G(i) }; return }\n',
  '<?php namespace A; use B\\C; class D extends C { public function f(int $x): void { $this->g($x); } }',
  'public class A<T> extends B { /* c */ int f(int x) { return g(x).h + 1; } }\nfn f(x: &T) -> u8 { x.g() }',
  readFileSync(import.meta.filename, 'utf8'),
];

const plain = ({ type, named, field, start, end, children }) => ({
  type,
  named,
  field,
  start,
  end,
  children: children.map(plain),
});

function byCursor(cursor) {
  const {
    nodeType: type,
    nodeIsNamed: named,
    currentFieldName: field = null,
    startIndex: start,
    endIndex: end,
  } = cursor;
  const children = [];
  if (named && cursor.gotoFirstChild()) {
    do children.push(byCursor(cursor));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  const isComment = (child) => child.named && /comment$|^line_continuation$/.test(child.type);
  return { type, named, field, start, end, children: children.filter((child) => !isComment(child)) };
}

for (const name of new Set(LANGUAGES.flatMap(({ dialects }) => dialects.map(({ grammar }) => grammar)))) {
  test(`the ${name} tree that is read from memory is the one that a cursor shows`, async () => {
    const grammar = await loadGrammar(name);
    const parser = new Parser().setLanguage(grammar);
    const parse = createParser(grammar);
    for (const text of TEXTS) {
      const tree = parser.parse(text);
      assert.deepEqual(plain(parse(text).root), byCursor(tree.walk()));
      assert.equal(parse(text).complete, !tree.rootNode.hasError);
    }
  });
}

test('a text that is nested too deeply is read in part, and says so', async () => {
  const parse = createParser(await loadGrammar('javascript'));
  const { root, complete } = parse(`first();\n${'{'.repeat(5000)}${'}'.repeat(5000)}\nlast();`);
  assert.equal(complete, false);
  assert.equal(root.children.length, 3);
});
