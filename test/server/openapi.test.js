import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { breaksBetween } from './openapi-breaks.js';
import { currentDocument, RELEASED } from './openapi-document.js';

const released = JSON.parse(readFileSync(RELEASED, 'utf8'));

test('a client of the released API still works', async () => {
  assert.deepEqual([...breaksBetween(released, await currentDocument())], []);
});

function breaksAfter(edit) {
  const { paths, components } = structuredClone(released);
  const { post } = paths['/impact'];
  const schemaOf = ({ content }) => content['application/json'].schema;
  edit({ paths, post, request: schemaOf(post.requestBody), reply: schemaOf(post.responses[200]) });
  return [...breaksBetween(released, { paths, components })];
}

test('additions are no break', () => {
  const breaks = breaksAfter(({ paths, post, request, reply }) => {
    paths['/more'] = { post };
    request.properties.more = { type: 'string' };
    request.properties.fileBudget.maximum = 500;
    request.properties.mode.enum.push('more');
    reply.properties.more = { type: 'string' };
    reply.required.push('more');
  });
  assert.deepEqual(breaks, []);
});

const withoutCode = structuredClone(released.components.schemas.Problem);
delete withoutCode.properties.code;

const BREAKS = {
  '/healthz: is gone': ({ paths }) => delete paths['/healthz'],
  '4XX.code: is gone': ({ post }) => (post.responses['4XX'].content['application/problem+json'].schema = withoutCode),
  'text/x-diff is gone': ({ post }) => delete post.requestBody.content['text/x-diff'],
  'parameters.repo: is gone': ({ post }) => (post.parameters = post.parameters.filter(({ name }) => name !== 'repo')),
  'body.repo: is now required': ({ request }) => (request.required = ['repo']),
  'body.fileBudget: has a lower maximum': ({ request }) => (request.properties.fileBudget.maximum = 50),
  'body.mode: lost the value agent': ({ request }) => (request.properties.mode.enum = ['graph']),
  '200.breaks[].why: is gone': ({ reply }) => delete reply.properties.breaks.items.properties.why,
  '200.runAll: was boolean, is string': ({ reply }) => (reply.properties.runAll.type = 'string'),
  '200.repo: its alternatives changed': ({ reply }) => (reply.properties.repo.type = ['string', 'null']),
  '200.risk: is no longer always there': ({ reply }) => reply.required.splice(reply.required.indexOf('risk'), 1),
};

test('each kind of break is found', () => {
  for (const [expected, edit] of Object.entries(BREAKS)) {
    assert.deepEqual(
      breaksAfter(edit).map((found) => found.includes(expected)),
      [true],
      expected,
    );
  }
});
