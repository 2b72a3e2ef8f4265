import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { createClient } from '../../src/client/client.ts';
import { changePicture } from '../../src/present/view/change-picture.ts';
import { scratchRepo } from '../support/scratch.js';
import { assertAccessible, finished, servePage, skip, visit } from './browser.js';

const API =
  'from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.get("/parcels/overdue")\ndef overdue():\n    return []\n';
const asker = (name) => `export function ${name}() {\n  return fetch('/parcels/overdue');\n}\n`;
const depot = scratchRepo(
  {
    'api/Dockerfile': 'FROM python\n',
    'api/routes.py': API,
    'api/rates.py': 'def rate():\n    return 1\n',
    'api/test_routes.py':
      'from routes import app\n\n\ndef test_overdue():\n    app.test_client().get("/parcels/overdue")\n',
    'api/test_rates.py': 'from rates import rate\n\n\ndef test_rate():\n    assert rate()\n',
    'site/package.json': '{}',
    'site/list.js': asker('listOverdue'),
  },
  'depot',
);
depot.git('switch', '-qc', 'late');
depot.commit({ 'api/routes.py': API.replace('/overdue', '/late') });
depot.git('switch', '-q', 'main');
const kiosk = scratchRepo({ 'package.json': '{}', 'screen.js': asker('showOverdue') }, 'kiosk');

/** The lines of a picture by the labels of their ends, followed across lanes. */
function waysIn({ stages, lines }) {
  const boxes = new Map(stages.flat().map((box) => [box.id, box]));
  const origin = (id) => (boxes.get(id).lane ? origin(lines.find(({ to }) => to === id).from) : boxes.get(id).label);
  return lines.flatMap(({ from, to, way }) =>
    boxes.get(to).lane ? [] : `${origin(from)} > ${boxes.get(to).label}: ${way}`,
  );
}

test('a picture tells recorded ways from inferred ones, puts misfits before uses that fit, and counts what it has no room for', () => {
  const changed = ['net', 'gross'].map((symbol) => ({ path: 'a.py', symbol, kind: 'body' }));
  const use = (symbol, misfit) => ({ file: 'b.py', symbol, uses: 'a.py#net', misfit, confidence: 'exact' });
  const answer = {
    changed,
    breaks: [use('fits', false), ...['bill', 'u1', 'u2', 'u3', 'u4'].map((name) => use(name, true))],
    tests: [
      { path: 'ran.py', evidence: 'recorded', via: ['a.py#gross'] },
      { path: 'near.py', evidence: 'graph', via: ['b.py#bill', 'a.py#net'] },
      { path: 'safe.py', evidence: 'fallback' },
    ],
    downstream: [],
  };
  assert.deepEqual(waysIn(changePicture(answer, 3)), [
    'net > bill: misfit',
    'net > u1: misfit',
    'net > 3 more: misfit',
    'gross > ran.py: recorded',
    'bill > near.py: inferred',
    'the change as a whole > safe.py: precaution',
  ]);
});

describe('the pictures', { skip }, () => {
  const [key, narrowKey] = ['a-key-for-both-repositories', 'a-key-for-the-depot-only'];
  let url;
  before(async () => {
    ({ url } = await servePage([depot, kiosk], { env: { AFTERSHOCK_API_KEYS: `${key},${narrowKey}:read:depot` } }));
  });
  async function open(t, address) {
    const page = await visit(t, `${url}/#repo=depot&${address}`);
    await page.getByLabel('API key').fill(key);
    await page.keyboard.press('Enter');
    return page;
  }

  /** The page with the real answer about `rate`, in which these fields are replaced. */
  async function answering(t, fields) {
    const page = await open(t, '');
    await page.route('**/impact', async (route) => {
      const answer = await createClient({ baseUrl: url, apiKey: key }).impact(route.request().postDataJSON());
      await route.fulfill({ body: `event: result\ndata: ${JSON.stringify({ ...answer, ...fields })}\n\n` });
    });
    await page.goto(`${url}/#repo=depot&ask=${encodeURIComponent('{"symbols":["rate"]}')}`);
    return page;
  }

  test('an answer leads through its contract into another repository, and shows its saving', async (t) => {
    const page = await open(t, `ask=${encodeURIComponent('{"base":"main","head":"late"}')}`);
    const turn = await finished(page);
    assert.match(
      await turn.getByRole('figure').innerText(),
      /routes\.py[^]*GET \/parcels\/overdue[^]*listOverdue[^]*showOverdue\s+kiosk[^]*test_routes\.py/,
    );
    await turn.locator('.stages path.misfit').first().waitFor({ state: 'attached' });
    await turn.getByRole('region', { name: 'In kiosk' }).locator('.excerpt').getByText('fetch(').waitFor();

    const saving = turn.getByRole('region', { name: 'Saving' });
    await saving.getByText('left out: nothing joins').click();
    assert.match(await saving.innerText(), /1 of 2 test files left out[^]*api\/test_rates\.py[^]*No recording/);
    await assertAccessible(page);

    await turn.getByRole('figure').getByRole('link', { name: 'showOverdue' }).click();
    await page.getByRole('region', { name: 'About screen.js#showOverdue' }).waitFor();
  });

  test('an answer says first what it could not follow, folds the uses that fit, and shows only likely files', async (t) => {
    const unseen = [{ path: 'api/rates.py', symbol: 'rate', why: 'It is looked up by a computed name.' }];
    const file = (path, probability) => ({ path, probability, reasons: [] });
    const page = await answering(t, {
      editJudged: true,
      unseen,
      risk: { level: 'elevated', reasons: [unseen[0].why] },
      breaks: [
        {
          file: 'site/list.js',
          symbol: 'listOverdue',
          line: 2,
          uses: 'api/rates.py#rate',
          why: 'still fits',
          confidence: 'exact',
          misfit: false,
        },
      ],
      files: [file('api/routes.py', 0.7), file('site/guess.js', 0.07)],
    });
    const turn = await finished(page);
    assert.match(
      await turn.locator('.summary').innerText(),
      /^Elevated risk\s+Part of this change could not be followed[^]*rate: It is looked up/,
    );
    assert.match(
      await turn.innerText(),
      /Will break 0[^]*Uses what changed 1 place[^]*May need an edit too 1\s+api\/routes\.py/,
    );
    assert.doesNotMatch(await turn.innerText(), /still fits|guess\.js/);
  });

  test('the saving tells what a recording spared, and its age', async (t) => {
    const recordedAt = new Date(Date.now() - 12.5 * 86_400_000).toISOString();
    const recording = {
      recordedAt,
      commit: null,
      commitsAgo: 30,
      testFiles: 2,
      changedSince: 1,
      leftOut: ['api/test_routes.py'],
    };
    const page = await answering(t, { recording });
    const saving = await page.getByRole('region', { name: 'Saving' }).innerText();
    assert.match(
      saving,
      /1 left out: the code leads there, but no recorded run did[^]*12 days old, and 30 commits behind/,
    );
  });

  test('Explore follows contracts, unless they are hidden, and a contract opens like a symbol', async (t) => {
    const page = await open(t, 'view=explore&at=site/');
    const uses = page.getByRole('region', { name: 'Uses', exact: true });
    await uses.getByRole('link', { name: 'api/' }).waitFor();
    await page.getByRole('button', { name: 'contracts' }).click();
    await uses.waitFor({ state: 'detached' });

    await page.goto(`${url}/#repo=depot&view=explore&at=listOverdue`);
    await uses.getByRole('link', { name: 'GET /parcels/overdue' }).click();
    await page.getByRole('region', { name: 'Used by' }).getByRole('link', { name: 'listOverdue' }).waitFor();
  });

  test('the map joins services and repositories by their contracts, of those that the key may read', async (t) => {
    const page = await open(t, 'view=services');
    for (const [name, user] of [
      ['site → api', 'listOverdue'],
      ['kiosk → api', 'showOverdue'],
    ])
      assert.match(
        await page.getByRole('group', { name }).innerText(),
        new RegExp(`/parcels/overdue\\s+${user}\\s+→ overdue`),
      );
    await assertAccessible(page);
    await page.getByRole('region', { name: 'Services' }).getByRole('link', { name: 'kiosk' }).press('Enter');
    await page.getByRole('group', { name: 'site → api' }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'Explore kiosk' }).click();
    await page.getByRole('link', { name: 'screen.js' }).waitFor();

    const narrow = await createClient({ baseUrl: url, apiKey: narrowKey }).services('depot');
    assert.deepEqual(
      narrow.nodes.map(({ label }) => label),
      ['site', 'api'],
    );
    assert.doesNotMatch(JSON.stringify(narrow), /kiosk/);
  });
});
