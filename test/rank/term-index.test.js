import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileOf, postingsOf } from '../../src/search/term-index.ts';
import { keyOf, levelIn, levelOf, termsOf } from '../../src/model/terms.ts';

test('the scan of a first question and the inverted index of later ones find the same files', () => {
  const textOf = (file) =>
    Array.from({ length: 600 }, (_, at) => `n${(at * at * (file + 3)) % 40_009}_w${at % 300}`).join(' ');
  const terms = Array.from({ length: 300 }, (_, file) => termsOf(`f${file}.py`, textOf(file)));
  assert.ok(terms.reduce((sum, { length }) => sum + length, 0) > 300_000, 'large enough to be inverted');
  const keys = [...terms[7], ...termsOf('', 'absent')].map(keyOf);
  const truth = keys.map((key) =>
    terms.map((entries, file) => [file, levelIn(entries, key)]).filter(([, level]) => level >= 0),
  );

  for (const question of ['first', 'second']) {
    const found = postingsOf(terms, keys);
    const lists = keys.map((key) => Array.from(found.get(key), (posting) => [fileOf(posting), levelOf(posting)]));
    assert.deepEqual(lists, truth, question);
  }
});
