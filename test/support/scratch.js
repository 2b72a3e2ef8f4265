import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const root = realpathSync(mkdtempSync(join(tmpdir(), 'aftershock-test-')));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

/** An empty folder with this name, removed when the test process ends. */
export function scratchFolder(name = 'folder') {
  const folder = join(mkdtempSync(join(root, 'x')), name);
  mkdirSync(folder);
  return folder;
}

/** Writes `{ path: text }` below `folder`; `null` deletes. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    const target = join(folder, path);
    if (content === null) {
      rmSync(target);
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content);
    }
  }
}

const DAY = 86_400;

/** A real git repository, with `files` as its first commit. Commits are a day apart, so their ids repeat. */
export function scratchRepo(files, name = 'repo') {
  const folder = scratchFolder(name);
  let time = 1_750_000_000;
  const git = (...args) =>
    execFileSync(
      'git',
      ['-C', folder, '-c', 'user.name=Committer', '-c', 'user.email=committer@example.com', ...args],
      {
        encoding: 'utf8',
        stdio: 'pipe',
        env: {
          ...process.env,
          GIT_CONFIG_GLOBAL: '/dev/null',
          GIT_AUTHOR_DATE: `${time} +0000`,
          GIT_COMMITTER_DATE: `${time} +0000`,
        },
      },
    );
  const repo = {
    folder,
    git,
    write: (changes) => writeFiles(folder, changes),
    commit(changes, { message = 'Change files', author = 'Author <author@example.com>', daysLater = 1 } = {}) {
      time += daysLater * DAY;
      writeFiles(folder, changes);
      git('add', '-A');
      git('commit', '-q', '--allow-empty', '--author', author, '-m', message);
      return git('rev-parse', 'HEAD').trim();
    },
  };
  git('init', '-q', '-b', 'main');
  if (files) repo.commit(files, { message: 'Add files' });
  return repo;
}
