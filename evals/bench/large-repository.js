import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { cleared, git } from './measure.js';
import { original } from './repositories.js';

const AUTHORS = 500;
const MINUTES_BETWEEN_COMMITS = 50;

export const inCopy = (copy, path) => `part${copy}/${path.replace(/^django\//, `django${copy}/`)}`;

/** Django's files `copies` times over, each with a package name of its own, on top of a generated history. */
export async function largeRepository({ copies, commits }, options) {
  const folder = join(options.work, 'originals', `django-${copies}x-${commits}`);
  if (existsSync(folder)) return folder;
  const partial = cleared(`${folder}.partial`);
  mkdirSync(partial);
  git(partial, 'init', '--quiet', '-b', 'main');
  const importer = spawn('git', ['-C', partial, 'fast-import', '--quiet'], { stdio: ['pipe', 'inherit', 'inherit'] });
  const [[status]] = await Promise.all([
    once(importer, 'exit'),
    pipeline(importStream(original('django', options), copies, commits), importer.stdin),
  ]);
  if (status !== 0) throw new Error('git fast-import failed.');
  git(partial, 'reset', '--quiet', '--hard');
  renameSync(partial, folder);
  return folder;
}

/** Each commit touches one to five neighbouring files, some far more often than others. The last brings the real text. */
function* importStream(django, copies, commits) {
  const paths = git(django, '-c', 'core.quotePath=false', 'ls-files').split('\n');
  const sources = paths.filter((path) => path.endsWith('.py'));
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const header = (number, title) => {
    const author = Math.floor(AUTHORS * random() ** 3);
    const time = 1_450_000_000 + number * MINUTES_BETWEEN_COMMITS * 60;
    return `commit refs/heads/main\ncommitter Author ${author} <author${author}@example.com> ${time} +0000\n${data(title)}`;
  };
  for (let number = 1; number < commits; number++) {
    const copy = Math.floor(copies * random());
    const first = Math.floor(sources.length * random() ** 2);
    const touched = Array.from(
      { length: 1 + Math.floor(5 * random() ** 2) },
      (_, index) => sources[(first + index * Math.ceil(4 * random())) % sources.length],
    );
    const changes = touched.map((path) => `M 644 inline ${inCopy(copy, path)}\n${data(`# ${number}`)}`);
    yield header(number, `Change ${touched[0].replaceAll(/\W+/g, ' ')}`) + changes.join('');
  }
  yield header(commits, 'Add the source');
  for (let copy = 0; copy < copies; copy++) {
    for (const path of paths) {
      const bytes = readFileSync(join(django, path));
      const renamed = path.endsWith('.py')
        ? Buffer.from(bytes.toString().replaceAll(/\bdjango\b/g, `django${copy}`))
        : bytes;
      yield Buffer.concat([Buffer.from(`M 644 inline ${inCopy(copy, path)}\ndata ${renamed.length}\n`), renamed]);
    }
  }
}
