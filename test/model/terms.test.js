import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  PATH_WORD,
  WORD,
  keyOf,
  kindOf,
  levelIn,
  termsOf,
  visitNames,
  visitWords,
  withKind,
} from '../../src/model/terms.ts';

function wordsOf(text) {
  const words = [];
  visitNames(text, (_, start, end) => visitWords(text, start, end, (__, from, to) => words.push(text.slice(from, to))));
  return words;
}
const wordKey = (word) => [...termsOf('', word)].map(keyOf).find((key) => kindOf(key) === WORD);

test('identifiers split at case changes and underscores', () => {
  assert.deepEqual(wordsOf('HTTPHeaders_v2(getURL, größe, 0x1f)'), ['HTTP', 'Headers', 'v2', 'get', 'URL', 'größe']);
});

test('a word is the same in any case, and in the plural', () => {
  assert.equal(wordKey('HEADERS'), wordKey('header'));
  assert.notEqual(wordKey('class'), wordKey('clas'));
});

test('counts are kept on a log scale, and the path has words of its own', () => {
  const terms = termsOf('src/digest.py', 'auth_flow(auth) auth auth');
  assert.equal(levelIn(terms, wordKey('auth')), 2);
  assert.equal(levelIn(terms, wordKey('flow')), 0);
  assert.equal(levelIn(terms, wordKey('digest')), -1);
  assert.equal(levelIn(terms, withKind(wordKey('digest'), PATH_WORD)), 0);
});

test('a file of endless distinct names is cut, and leaves nothing behind for the next', () => {
  const before = termsOf('a.py', 'alpha beta');
  const data = Array.from({ length: 100_000 }, (_, index) => `k${index}_v${index}`).join(' ');
  assert.ok(termsOf('data.txt', data).length < 40_000);
  assert.deepEqual(termsOf('a.py', 'alpha beta'), before);
});
