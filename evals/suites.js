// The pinned public repositories, and where to read them: below --clones DIR if they are there, else from GitHub.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const SUITES = JSON.parse(readFileSync(join(import.meta.dirname, 'suites.json'), 'utf8'));

export function sourceOf(repository, clones) {
  const flat = repository.replace('/', '+');
  const folders = clones ? [`${flat}/repo`, flat, repository.split('/')[1]].map((name) => join(clones, name)) : [];
  return folders.find(existsSync) ?? `https://github.com/${repository}.git`;
}
