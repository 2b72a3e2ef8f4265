import assert from 'node:assert/strict';
import { before, test } from 'node:test';
import { searchSymbols } from '../../src/search/search-symbols.ts';
import { indexed } from '../support/indexed.js';

let repository;
before(async () => {
  repository = await indexed({
    'client.py': [
      'class Client:',
      '    def follow_redirects(self, response):',
      '        return response.location',
      '',
      '    def pause(self, attempt):',
      '        """Exponential backoff with jitter."""',
      '        return 2 ** attempt',
      '',
    ].join('\n'),
    'jar.ts':
      '/** Drops each cookie that has expired. */\nexport function sweep() {}\n\nexport function parseHTTPDate() {}\n',
    'tests/test_client.py': 'def test_follow_redirects():\n    assert "follow redirects"\n',
    'status.py':
      'def challenged(code):\n    return code == 401\n\n\ndef wide():\n    with 14012 as it:\n        pass\n',
    'README.md': 'Follow redirects, with backoff and jitter.\n',
  });
});

const search = async (query, on = repository) => (await searchSymbols(on, query, 5)).map(({ symbol }) => symbol.id);

test('words find a name in any spelling, and code comes before its test', async () => {
  assert.deepEqual(await search('where do we follow a redirect?'), [
    'client.py#Client.follow_redirects',
    'tests/test_client.py#test_follow_redirects',
  ]);
  assert.equal((await search('parse http date'))[0], 'jar.ts#parseHTTPDate');
});

test('source counts for its innermost symbol, and a comment for the symbol below it', async () => {
  assert.deepEqual(await search('backoff jitter'), ['client.py#Client.pause']);
  assert.deepEqual(await search('expired cookies'), ['jar.ts#sweep']);
});

test('a number is sought whole, and the small words of a sentence are not', async () => {
  assert.deepEqual(await search('what happens with a 401?'), ['status.py#challenged']);
  assert.deepEqual(await search('with'), ['client.py#Client.pause', 'status.py#wide']);
});

test('a query that matches nothing, or holds no word, finds nothing', async () => {
  assert.deepEqual(await search('zeppelin'), []);
  assert.deepEqual(await search('*" ( --'), []);
});

test('what is near in meaning joins in, and what both ways find comes first', async () => {
  const near = ['jar.ts#sweep', 'gone.py#gone', 'client.py#Client.pause'];
  const nearest = async () => near.map((symbol) => ({ symbol, similarity: 0.5 }));
  assert.deepEqual(await search('backoff', { ...repository, nearest }), ['client.py#Client.pause', 'jar.ts#sweep']);
});
