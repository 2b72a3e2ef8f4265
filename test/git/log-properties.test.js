import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import fc from 'fast-check';
import { LOG_FORMAT, parseLog } from '../../src/git/log-parser.ts';
import { readHistory } from '../../src/git/log.ts';
import { parseMailmap } from '../../src/git/mailmap.ts';
import { readTrailers } from '../../src/git/trailers.ts';
import { scratchRepo } from '../support/scratch.js';

const SEED = 20_260_101;
const textOf = (pieces, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength: 6 }).map((parts) => parts.join(''));
const ODD = [
  'a',
  'M',
  'R100',
  'é',
  '名',
  '😀',
  ' ',
  '\t',
  '"',
  "'",
  '\\',
  '%n',
  '%x00',
  '\u0001',
  '\u001b[0m',
  '-',
  ':',
  '*',
  'f'.repeat(40),
];

/** Writes commits, `{ parents, time, name, message, paths }`, as the branches c0, c1 and so on. */
function importCommits(repo, commits) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const quoted = (path) =>
    `"${[...Buffer.from(path)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('')}"`;
  const input = commits.map(({ parents, time = 1, name = 'Author', message = 'Change', paths }, index) =>
    [
      `commit refs/heads/c${index}\nmark :${index + 1}\ncommitter ${name} <a@example.com> ${time} +0000\n`,
      data(message),
      ...parents.map((parent, place) => `${place === 0 ? 'from' : 'merge'} :${parent + 1}\n`),
      ...paths.map((path) => `M 100644 inline ${quoted(path)}\n${data(String(index))}`),
    ].join(''),
  );
  execFileSync('git', ['-C', repo.folder, 'fast-import', '--quiet'], { input: input.join('') });
}

test('odd names, messages and paths come back as they went in, wherever the output is cut', async () => {
  const commit = fc.record({
    name: textOf(ODD).map((text) => `N${text}n`),
    title: textOf(ODD).map((text) => `T${text}t`),
    body: textOf([...ODD, '\n', '\r\n', '\n\nM\n', 'Reviewed-by:', '<']),
    paths: fc.uniqueArray(textOf([...ODD, '\n', '\r'], 1), { maxLength: 3 }),
  });
  const wanted = fc.sample(commit, { seed: SEED, numRuns: 300 });
  const repo = scratchRepo();
  importCommits(
    repo,
    wanted.map((each, index) => ({
      ...each,
      message: `${each.title}\n\n${each.body}`,
      parents: index ? [index - 1] : [],
    })),
  );

  const { commits } = await readHistory(repo.folder, { head: 'c299' });
  assert.deepEqual(
    commits
      .toReversed()
      .map(({ author, title, changes }) => [author.name, title, changes.map(({ path }) => path).sort()]),
    wanted.map(({ name, title, paths }) => [name, title, paths.toSorted()]),
  );

  const output = execFileSync('git', ['-C', repo.folder, 'log', ...LOG_FORMAT, '--name-status', 'c299']);
  for (const size of [1, 7, 41]) {
    const chunks = Array.from({ length: Math.ceil(output.length / size) }, (_, index) =>
      output.subarray(index * size, (index + 1) * size),
    );
    assert.deepEqual(
      (await parseLog(chunks, parseMailmap(''))).map((logged) => logged.commit),
      commits,
    );
  }
});

test('any walk through a tangled history with wrong clocks leaves what a fresh read gives', async () => {
  const shape = fc.record({
    back: fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 3 }),
    time: fc.integer({ min: 1, max: 1e9 }),
  });
  const repo = scratchRepo();
  importCommits(
    repo,
    fc.sample(shape, { seed: SEED, numRuns: 60 }).map(({ back, time }, index) => ({
      parents: [...new Set(back.map((steps) => index - steps))].filter((parent) => parent >= 0),
      time,
      paths: [`file${index}`],
    })),
  );
  let [place, stored, mark, appended] = [0, [], undefined, 0];
  for (const step of fc.sample(fc.integer({ min: -2, max: 5 }), { seed: SEED, numRuns: 50 })) {
    place = Math.abs(place + step) % 60;
    const head = `c${place}`;
    const update = await readHistory(repo.folder, { head, since: mark, stored: () => stored });
    const fresh = await readHistory(repo.folder, { head });
    stored = update.replace ? update.commits : [...update.commits, ...stored];
    mark = update.mark;
    if (!update.replace && update.commits.length > 0) appended++;
    assert.deepEqual([stored, mark], [fresh.commits, fresh.mark]);
  }
  assert.ok(appended >= 5, `only ${appended} reads were incremental`);
});

test('a mailmap maps as it does in git', () => {
  const name = fc.constantFrom('One', 'one', 'Two Words', '');
  const email = fc.constantFrom('a@x', 'A@x', 'b@x');
  const signature = fc.tuple(name, email).map(([n, e]) => `${n} <${e}>`);
  const line = fc.oneof(
    signature,
    fc.tuple(signature, signature).map((both) => both.join(' ')),
    signature.map((text) => `# ${text}`),
  );
  const people = ['One', 'Two Words', 'Other'].flatMap((n) =>
    ['a@x', 'b@x', 'c@x'].map((e) => ({ name: n, email: e })),
  );
  const written = (person) => `${person.name} <${person.email}>`;
  const repo = scratchRepo();
  fc.assert(
    fc.property(fc.array(line, { maxLength: 5 }), (lines) => {
      repo.write({ '.mailmap': `${lines.join('\n')}\n` });
      const byGit = repo
        .git('check-mailmap', ...people.map(written))
        .trimEnd()
        .split('\n');
      assert.deepEqual(people.map(parseMailmap(lines.join('\n'))).map(written), byGit);
    }),
    { seed: SEED, numRuns: 80 },
  );
});

test('trailers are read as forges and people write them', () => {
  const reviewers = (body) => readTrailers(body).reviewers.map(({ name, email }) => `${name}|${email}`);
  assert.deepEqual(reviewers('Reviewed-By: One <1@x>\r\n\r\nMore text\nAcked-by: "Two, Jr." <2@x> # net'), [
    'One|1@x',
    'Two, Jr.|2@x',
  ]);
  assert.deepEqual(reviewers('Reviewers: One <1@x>, Two <2@x>'), ['One|1@x', 'Two|2@x']);
  assert.deepEqual(reviewers('Reviewers: asked, other\n\nReviewed By: answered, #group'), ['answered|']);
  assert.deepEqual(reviewers('Approved by: https://github.com/login, one@x'), ['login|', 'one@x|one@x']);
  assert.deepEqual(
    reviewers('Reviewed-by: nobody\nApproved by: the whole team, I think so\n> Reviewed-by: Quoted <q@x>'),
    [],
  );
});
