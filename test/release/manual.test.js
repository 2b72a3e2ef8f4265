import assert from 'node:assert/strict';
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { PROJECT } from '../support/cli.js';
import { settingNames } from './names.js';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');

test('the manual lists every setting', () => {
  const page = read('docs/settings.md');
  assert.deepEqual(
    settingNames().filter((name) => !page.includes(`\`${name}\``)),
    [],
  );
});

test("the manual's links lead to pages and headings that exist", () => {
  const anchorsOf = (path) =>
    [...read(path).matchAll(/^#+ (.+)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = globSync(['*.md', 'docs/*.md'], { cwd: PROJECT }).flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const found = existsSync(join(PROJECT, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return found ? [] : `${page}: ${link}`;
    }),
  );
  assert.deepEqual(broken, []);
});
