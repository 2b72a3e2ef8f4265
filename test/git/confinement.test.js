import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openCheckout } from '../../src/git/checkout.ts';
import { readHistory } from '../../src/git/log.ts';
import { git } from '../../src/git/run.ts';
import { scratchFolder, scratchRepo, writeFiles } from '../support/scratch.js';

async function useEverything(folder) {
  const checkout = openCheckout(folder);
  await readHistory(folder);
  await git(folder, ['status', '--porcelain']);
  await git(folder, ['ls-files', '--modified']);
  await checkout.diff('HEAD~1', 'HEAD');
  await checkout.textAt('HEAD', 'a.py');
  await checkout.refs();
  return checkout.localChanges();
}

/** A repository with an edit of the same size, a touched file and an untracked one: git must read them all. */
function edited() {
  const repo = scratchRepo({ 'a.py': 'a = 1\n', 'b.py': 'b = 1\n', '.gitattributes': '* filter=x=y diff=own\n' });
  repo.commit({ 'a.py': 'a = 2\n' });
  repo.write({ 'a.py': 'a = 3\n', 'new.py': 'n = 1\n', '.gitignore': '*.log\n' });
  utimesSync(join(repo.folder, 'b.py'), 1, 1);
  return repo;
}

function signHead(repo) {
  const signed = repo
    .git('cat-file', 'commit', 'HEAD')
    .replace('\n\n', '\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n');
  const id = execFileSync('git', ['-C', repo.folder, 'hash-object', '-w', '-t', 'commit', '--stdin'], {
    input: signed,
  });
  repo.git('update-ref', 'HEAD', id.toString().trim());
}

// Each sets a program up, and gives a plain git command that would run it.
const bySetting =
  (key, ...command) =>
  (repo, program) => {
    repo.git('config', key, program);
    return command;
  };
const WAYS = {
  'a file monitor': bySetting('core.fsmonitor', 'status'),
  'an external diff': bySetting('diff.external', 'diff'),
  'a diff driver': bySetting('diff.own.command', 'diff'),
  'a text conversion': bySetting('diff.own.textconv', 'diff'),
  'a clean filter': bySetting('filter.x=y.clean', 'diff'),
  'a required filter process from an included file'(repo, program) {
    repo.write({ '.git/more': `[filter "x=y"]\nprocess = ${program}\nrequired = true\n` });
    repo.git('config', 'include.path', 'more');
    return ['diff'];
  },
  'a hook'(repo, program) {
    repo.write({ '.git/hooks/post-index-change': readFileSync(program) });
    chmodSync(join(repo.folder, '.git/hooks/post-index-change'), 0o755);
    return ['add', 'new.py'];
  },
  'a signature program'(repo, program) {
    signHead(repo);
    repo.git('config', 'log.showSignature', 'true');
    return bySetting('gpg.program', 'log')(repo, program);
  },
  "a submodule's filter"(repo, program) {
    const inner = scratchRepo({ 'c.py': 'c = 1\n', '.gitattributes': '* filter=inner\n' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', inner.folder, 'sub');
    repo.git('config', 'submodule.sub.ignore', 'none');
    repo.git('config', 'diff.submodule', 'diff');
    repo.git('-C', 'sub', 'config', 'filter.inner.clean', program);
    repo.write({ 'sub/c.py': 'c = 2\n' });
    return ['status'];
  },
};

function tracedProgram() {
  const folder = scratchFolder();
  writeFiles(folder, { program: `#!/bin/sh\n: > ${folder}/ran\n` });
  chmodSync(join(folder, 'program'), 0o755);
  return { program: join(folder, 'program'), ran: () => existsSync(join(folder, 'ran')) };
}

function plainGit(repo, command) {
  // The program does not do its job, so git may fail.
  execFileSync('sh', ['-c', 'git "$@" || true', 'sh', '-C', repo.folder, ...command], { stdio: 'ignore' });
}

for (const [way, setUp] of Object.entries(WAYS)) {
  test(`${way} is not run`, async () => {
    const repo = edited();
    const { program, ran } = tracedProgram();
    const command = setUp(repo, program);
    assert.match(await useEverything(repo.folder), /-a = 2\n\+a = 3.*\+n = 1/s);
    assert.equal(ran(), false);
    plainGit(repo, command);
    assert.equal(ran(), true, 'plain git should have run it');
  });
}

test('a missing object is not fetched', async () => {
  const repo = edited();
  const { program, ran } = tracedProgram();
  const settings = {
    'remote.origin.url': `ext::${program}`,
    'remote.origin.promisor': 'true',
    'protocol.ext.allow': 'always',
  };
  for (const [key, value] of Object.entries(settings)) repo.git('config', key, value);
  const id = repo.git('rev-parse', 'HEAD~1:a.py').trim();
  rmSync(join(repo.folder, '.git/objects', id.slice(0, 2), id.slice(2)));
  await assert.rejects(openCheckout(repo.folder).diff('HEAD~1', 'HEAD'), { message: /lacks objects/ });
  assert.equal(ran(), false);
  plainGit(repo, ['show', 'HEAD']);
  assert.equal(ran(), true, 'plain git should have run it');
});

test('nothing is written into the repository', async () => {
  const repo = edited();
  const state = () =>
    readdirSync(repo.folder, { recursive: true }).map((path) => [path, statSync(join(repo.folder, path)).mtimeMs]);
  const before = state();
  await useEverything(repo.folder);
  assert.deepEqual(state(), before);
});

test("inside a git hook, git's variables do not redirect a command", async (t) => {
  const [repo, other] = [scratchRepo({ a: '1' }), scratchRepo({ b: '1' })];
  process.env.GIT_DIR = join(other.folder, '.git');
  t.after(() => delete process.env.GIT_DIR);
  assert.equal(await git(repo.folder, ['ls-files']), 'a\n');
});

test('a missing git, a missing folder and too much output are each named', async () => {
  const { folder } = scratchRepo({ a: '1' });
  await assert.rejects(git(folder, ['log'], { env: { PATH: scratchFolder() } }), { message: /git was not found/ });
  await assert.rejects(git(join(folder, 'absent'), ['log']), { code: 'not_a_repository', message: /no folder/ });
  await assert.rejects(git(folder, ['log'], { maxBytes: 10 }), { code: 'too_large' });
});
