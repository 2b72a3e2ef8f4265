import { parse } from 'jsonc-parser';
import { folderOf, inFolder, nearestTo } from '../folders.ts';
import type { Files } from '../language.ts';
import { asStrings, asTable, type Table } from '../loose-data.ts';

/** What can be read of a file with comments or mistakes; empty if there is no such file. */
export const readJson = (path: string, files: Files): Table =>
  files.remember(`json ${path}`, (own) => asTable(parse(own.text(path) ?? '', [], { allowTrailingComma: true })));

/** The options that decide where a module is, with folders relative to the repository. */
export interface Options {
  baseUrl?: string;
  paths?: { folder: string; patterns: Table };
  outDir?: string;
  rootDir?: string;
  /** Which files the project holds. */
  files?: string[];
  include?: string[];
  exclude?: string[];
}

function packagesByName(files: Files): Map<string, string[]> {
  const manifests = files.named('package.json').filter((path) => !path.includes('node_modules/'));
  return Map.groupBy(manifests.map(folderOf), (folder) =>
    asStrings(readJson(inFolder(folder, 'package.json'), files).name).join(),
  );
}

export const packageFolder = (name: string, from: string, files: Files): string | undefined =>
  nearestTo(from, files.remember('packages', packagesByName).get(name) ?? []);

function extendedPath(specifier: string, from: string, files: Files): string | undefined {
  const [name = '', rest = ''] = /^((?:@[^/]+\/)?[^/]+)\/?(.*)$/.exec(specifier)?.slice(1) ?? [];
  const folder = specifier.startsWith('.') ? folderOf(from) : packageFolder(name, folderOf(from), files);
  if (folder === undefined) return undefined;
  const base = inFolder(folder, specifier.startsWith('.') ? specifier : rest);
  return [base, `${base}.json`, inFolder(base, 'tsconfig.json')].find((path) => files.has(path));
}

export function readOptions(path: string, files: Files, chain: string[] = []): Options {
  if (chain.includes(path)) return {};
  const config = readJson(path, files);
  const options: Options = {};
  for (const specifier of asStrings(config.extends)) {
    const base = extendedPath(specifier, path, files);
    if (base) Object.assign(options, readOptions(base, files, [...chain, path]));
  }
  const own = asTable(config.compilerOptions);
  const here = (value: string) =>
    value.startsWith('${configDir}')
      ? inFolder(folderOf(chain[0] ?? path), value.slice(12))
      : inFolder(folderOf(path), value);
  for (const key of ['baseUrl', 'outDir', 'rootDir'] as const) {
    for (const value of asStrings(own[key])) options[key] = here(value);
  }
  for (const key of ['files', 'include', 'exclude'] as const) {
    if (config[key]) options[key] = asStrings(config[key]).map(here);
  }
  if (own.paths) options.paths = { folder: folderOf(path), patterns: asTable(own.paths) };
  return options;
}

/** The entry whose key fits: an equal one, or else the pattern with the longest start. Gives what `*` stands for. */
export function matchPattern(patterns: Table, specifier: string): [target: unknown, star: string] | undefined {
  if (Object.hasOwn(patterns, specifier)) return [patterns[specifier], ''];
  let best: [target: unknown, star: string] | undefined;
  let longest = -1;
  for (const [key, target] of Object.entries(patterns)) {
    const [start = '', end] = key.split('*');
    if (end === undefined || start.length <= longest || specifier.length < key.length - 1) continue;
    if (!specifier.startsWith(start) || !specifier.endsWith(end)) continue;
    [best, longest] = [[target, specifier.slice(start.length, specifier.length - end.length)], start.length];
  }
  return best;
}
