import { existsSync, globSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleared, git, run } from './measure.js';

const python = (round) => `\n\ndef added_by_benchmark_${round}(value):\n    return str(value)\n`;

/**
 * `hub` is a file that much of the repository depends on, and `symbol` is defined in it. An update either puts
 * `call` above the line `body` inside one of its functions, or adds the function `addition` to it. `sources` are sampled.
 */
export const REPOSITORIES = {
  httpx: {
    github: 'encode/httpx',
    commit: 'ae1b9f66238f',
    hub: 'httpx/_models.py',
    symbol: 'Cookies',
    body: 'return codes.is_success(self.status_code)',
    call: 'self.close()',
    sources: /\.py$/,
    addition: python,
  },
  hono: {
    github: 'honojs/hono',
    commit: '28a9c128912d',
    hub: 'src/context.ts',
    symbol: 'Context',
    body: 'return this.#req',
    call: 'this.notFound()',
    sources: /^src\/.*\.ts$/,
    addition: (round) => `\nexport function addedByBenchmark${round}(value: number) {\n  return String(value)\n}\n`,
  },
  django: {
    hub: 'django/db/models/query.py',
    symbol: 'QuerySet',
    body: 'return self.query.get_count(using=self.db)',
    call: 'self._fetch_all()',
    sources: /\.py$/,
    addition: python,
  },
};

/** The untouched checkout of a repository, fetched on first use. */
export function original(name, { work, clones }) {
  const folder = join(work, 'originals', name);
  if (existsSync(folder)) return folder;
  const { github, commit } = REPOSITORIES[name];
  const partial = cleared(`${folder}.partial`);
  if (github) {
    const source = clones ? join(clones, github.replace('/', '+'), 'repo') : `https://github.com/${github}`;
    run(['git', 'clone', '--quiet', source, partial]);
    git(partial, 'checkout', '--quiet', '-B', 'main', commit);
  } else {
    mkdirSync(partial);
    run(['tar', '-xzf', djangoTarball(work), '-C', partial, '--strip-components=1']);
    git(partial, 'init', '--quiet', '-b', 'main');
    git(partial, 'add', '--all', '--force');
    git(partial, '-c', 'gc.auto=0', 'commit', '--quiet', '-m', 'Add Django');
  }
  git(partial, 'gc', '--quiet');
  renameSync(partial, folder);
  return folder;
}

/** A checkout that may be edited, and that peers may write into. */
export function workingCopy(name, label, options) {
  const folder = cleared(join(options.work, 'copies', label, name));
  run(['git', 'clone', '--quiet', original(name, options), folder]);
  return folder;
}

/** Django 3.2 as in Debian 12's source package. Apt gets lists of its own, so it needs no root and changes nothing. */
function djangoTarball(work) {
  const cwd = join(work, 'apt');
  const find = () => globSync(join(cwd, 'python-django_*.orig.tar.gz'))[0];
  if (find()) return find();
  for (const folder of ['lists/partial', 'cache', 'parts']) mkdirSync(join(cwd, folder), { recursive: true });
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  writeFileSync(
    join(cwd, 'sources.list'),
    `deb-src [signed-by=${keyring}] http://deb.debian.org/debian bookworm main\n`,
  );
  const folders = {
    'Etc::SourceList': 'sources.list',
    'Etc::SourceParts': 'parts',
    'State::Lists': 'lists',
    Cache: 'cache',
  };
  const apt = ['apt-get', ...Object.entries(folders).map(([key, path]) => `-oDir::${key}=${join(cwd, path)}`)];
  run([...apt, 'update'], { cwd });
  run([...apt, 'source', '--download-only', '--tar-only', 'python-django'], { cwd });
  return find();
}
