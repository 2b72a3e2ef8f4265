import assert from 'node:assert/strict';
import { test } from 'node:test';
import { extractFacts, extractTopics } from '../../src/extract/extract-facts.ts';
import { TOPIC_READERS } from '../../src/extract/topic-readers.ts';
import { topic, valueIn } from '../../src/model/topics.ts';
import { buildGraph } from '../support/build-graph.js';
import { file } from '../store/samples.js';

const ROUTES = topic('sample-routes');
const TODOS = topic('sample-todos');
const ROUTE = '(decorator (call function: (attribute attribute: (_) @verb) arguments: (_ . (string) @path)))';

TOPIC_READERS.push(
  {
    topic: ROUTES,
    read: ({ syntax, lineAt }) =>
      syntax?.matches(ROUTE).map((match) => ({
        key: `${syntax.textOf(match.get('verb'))} ${syntax.textOf(match.get('path'))}`,
        symbol: syntax.symbolAt(match.get('path')),
        line: lineAt(match.get('path').start),
      })),
  },
  { topic: TODOS, read: ({ text, lineAt }) => [...text.matchAll(/TODO/g)].map(({ index }) => lineAt(index)) },
);

test('a topic is read from the tree of a source file', async () => {
  const { topics } = await extractFacts('api.py', 'import app\n\n@app.get("/users")\ndef users(): ...\n');
  assert.deepEqual(valueIn(topics, ROUTES), [{ key: 'get "/users"', symbol: 'users', line: 3 }]);
  assert.equal(valueIn(topics, TODOS), undefined);
});

test('a topic is read from the text of any other file', async () => {
  assert.deepEqual(valueIn(await extractTopics('notes.md', '# Plan\nTODO\n'), TODOS), [2]);
});

test('the graph gives back each topic, and nothing for a file that has none', () => {
  const graph = buildGraph([
    file('a.py', '', { topics: { [ROUTES.name]: ['/a'], [TODOS.name]: [1] } }),
    file('b.py', ''),
    file('c.py', '', { topics: { [TODOS.name]: [7] } }),
  ]);
  assert.deepEqual(graph.topicOf(ROUTES, 'a.py'), ['/a']);
  assert.equal(graph.topicOf(ROUTES, 'b.py'), undefined);
  assert.equal(graph.topicOf(ROUTES, 'nowhere.py'), undefined);
  assert.deepEqual(Object.fromEntries(graph.filesWith(TODOS)), { 'a.py': [1], 'c.py': [7] });
});
