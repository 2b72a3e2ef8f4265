import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { structuredPatch, formatPatch } from 'diff';
import { applyPatches } from '../../src/diff/apply-patch.ts';
import { parseDiff } from '../../src/diff/parse-diff.ts';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

const names = (diff) => parseDiff(diff).map(({ oldPath, newPath }) => [oldPath, newPath]);
const SEEDED = { seed: 20_261_225, numRuns: 400 };

describe('reading a diff', () => {
  const repo = scratchRepo({
    'a b/c d.py': 'one\n',
    'naïve "x".py': 'one\n',
    'gone.py': 'gone\n',
    'old name.py': 'stays\nthe\nsame\n',
    'run.sh': 'true\n',
    'logo.bin': Buffer.of(0, 1),
  });
  chmodSync(join(repo.folder, 'run.sh'), 0o755);
  repo.commit(
    {
      'a b/c d.py': 'two\n',
      'naïve "x".py': 'two',
      'gone.py': null,
      'old name.py': null,
      'new name.py': 'stays\nthe\nsame\n',
      'empty.py': '',
      'logo.bin': Buffer.of(0, 2),
    },
    { message: 'Change all\n\n--- a list\n- of things\n+ and more' },
  );
  const expected = [
    ['a b/c d.py', 'a b/c d.py'],
    [undefined, 'empty.py'],
    ['gone.py', undefined],
    ['logo.bin', 'logo.bin'],
    ['naïve "x".py', 'naïve "x".py'],
    ['old name.py', 'new name.py'],
    ['run.sh', 'run.sh'],
  ];
  const forms = {
    "git's own": ['diff', 'HEAD~'],
    'no prefix': ['diff', '--no-prefix', 'HEAD~'],
    'prefixes of unequal length': ['diff', '--src-prefix=old/', '--dst-prefix=changed/', 'HEAD~'],
    'no context': ['diff', '-U0', 'HEAD~'],
    coloured: ['diff', '--color=always', 'HEAD~'],
    'a mail with a binary patch': ['format-patch', '-1', '--stdout'],
    'a commit with its summary': ['show', '--stat', '-p'],
  };
  for (const [form, args] of Object.entries(forms)) {
    it(`finds every file, with LF or CRLF: ${form}`, () => {
      for (const diff of [repo.git(...args), repo.git(...args).replaceAll('\n', '\r\n')]) {
        assert.deepEqual(names(diff), expected);
        const patches = parseDiff(diff);
        assert.deepEqual(patches[0].hunks[0].lines, ['-one', '+two']);
        assert.deepEqual(
          patches.filter(({ opaque }) => opaque).map(({ newPath }) => newPath),
          ['logo.bin'],
        );
      }
    });
  }

  it('reads `diff -ruN`, where a missing file has a date in 1970', () => {
    const folder = scratchFolder();
    writeFiles(folder, { 'old/x.py': 'one\n', 'new/x.py': 'two\n', 'new/y.py': 'new\n' });
    const { stdout } = spawnSync('diff', ['-ruN', 'old', 'new'], { cwd: folder, encoding: 'utf8' });
    assert.deepEqual(names(stdout), [
      ['old/x.py', 'new/x.py'],
      [undefined, 'new/y.py'],
    ]);
  });

  it('does not take a changed line for a file header', () => {
    const [patch, ...others] = parseDiff(
      '--- a/q.sql\n+++ b/q.sql\n@@ -1 +1 @@\n--- old\n+++ new\n@@ -9 +9 @@\n-a\n+b\n',
    );
    assert.deepEqual([patch.hunks[0].lines, patch.hunks.length, others], [['--- old', '+++ new'], 2, []]);
  });

  it('keeps the name of a file whose hunk is cut short, and does not trust the hunk', () => {
    const [patch] = parseDiff('--- a/x.py\n+++ b/x.py\n@@ -1,3 +1,3 @@\n a\n-b\n');
    assert.deepEqual([patch.newPath, patch.opaque], ['b/x.py', true]);
  });

  it('refuses text that names no file, and takes an empty diff as no change', () => {
    assert.throws(() => parseDiff('please review'), { code: 'invalid_diff' });
    assert.deepEqual(parseDiff('\n'), []);
  });
});

describe('rebuilding a file from its diff', () => {
  const text = fc.array(fc.constantFrom('a', 'b', '', '-- x', '++ y', '@@ -1 +1 @@', '\\ z', 'diff --git a b'), {
    maxLength: 25,
  });
  const joined = (lines) => lines.map((line) => `${line}\n`).join('');

  it('gives either side from the other', () => {
    fc.assert(
      fc.property(text, text, fc.nat(3), (before, after, context) => {
        const patches = parseDiff(
          formatPatch(structuredPatch('f', 'f', joined(before), joined(after), '', '', { context })),
        );
        assert.deepEqual(applyPatches(before, patches, 'before').lines, after);
        assert.deepEqual(applyPatches(after, patches, 'after').lines, before);
      }),
      SEEDED,
    );
  });

  it('finds a hunk that has moved, and refuses one whose text is not there', () => {
    const patches = parseDiff('--- f\n+++ f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n');
    assert.deepEqual(applyPatches(['x', 'a', 'b'], patches, 'before').lines, ['x', 'a', 'c']);
    assert.equal(applyPatches(['a', 'x'], patches, 'before'), undefined);
  });
});
