import assert from 'node:assert/strict';
import { test } from 'node:test';
import { captureOf } from '../../src/extract/notes.ts';
import { indexPatterns, runQuery } from '../../src/extract/query/match.ts';
import { parseQuery } from '../../src/extract/query/parse-query.ts';
import { createParser, loadGrammar } from '../../src/extract/syntax-tree.ts';

const parse = createParser(await loadGrammar('python'));

/** The text of the parts of each match. The pattern must capture its root as `@hit`. */
function matches(pattern, text) {
  const found = [];
  const note = (_, { nodes }) => found.push(nodes.map(({ start, end }) => text.slice(start, end)).join(' '));
  const query = indexPatterns(parseQuery(pattern), (name) => (name === 'hit' ? { note } : { part: name }));
  runQuery(query, parse(text).root, text);
  return found;
}

for (const [title, pattern, expected] of [
  ['a plain child gives a match for each node that fits', '(argument_list (identifier) @a)', ['a', 'b']],
  ['a repeated child gives one match with all of them', '(argument_list (identifier)+ @a)', ['a b']],
  ['a child that may be absent matches without it', '(argument_list (identifier)* @a)', ['a b', '']],
  ['an optional child is taken where it is there', '(call function: (_) @a (_ (integer)? @b))', ['f 1', 'g']],
  ['an anchor holds a child to the start', '(argument_list . (_) @a)', ['a']],
  ['an anchor holds a child to the end', '(argument_list (_) @a .)', ['b']],
  ['an anchor holds two children together', '(argument_list (identifier) @a . (_) @b)', ['a 1']],
  ['an alternation takes any of its options', '(argument_list [(integer) @a (string) @b])', ['1']],
  ['a negated field rules a node out', '(call !function)', []],
  ['a predicate tests the text', '(call function: (_) @a (#not-eq? @a "f"))', ['g']],
  ['a list of words takes whole words only', '(call function: (_) @a (#any-of? @a "f" "gg"))', ['f']],
]) {
  test(title, () => assert.deepEqual(matches(pattern.concat(' @hit'), 'f(a, 1, b)\ng()'), expected));
}

test('a mistake in a query is named', () => {
  const load = (source) => () => indexPatterns(parseQuery(source), captureOf);
  assert.throws(load('(call) @nmae'), /unknown capture @nmae/);
  assert.throws(load('(call (#is? @name "a"))'), /unknown predicate #is\?/);
  assert.throws(load('(call (identifier)'), /ends inside a pattern/);
  assert.throws(load('(_) @name'), /must start with a node type/);
});
