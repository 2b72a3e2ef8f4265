import { isBuiltin } from 'node:module';
import { ancestorsOf, firstOf, folderOf, inFolder } from '../folders.ts';
import type { Files, Location } from '../language.ts';
import { optionsFor } from './projects.ts';
import { asStrings, asTable } from '../loose-data.ts';
import { matchPattern, packageFolder, readJson, readOptions } from './tsconfig.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.vue', '.svelte', '.d.ts', '.json'];
const COMPILED = /(?:\.d)?\.([cm]?)[jt]sx?$/;
const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm|cjs|types|es|src)\/)?/;

/** The file that a path means, with or without its extension, or by the extension that it has once compiled. */
function fileAt(path: string, files: Files): string | undefined {
  if (files.has(path)) return path;
  const compiled = COMPILED.exec(path);
  const stem = path.replace(COMPILED, '');
  const sources = compiled ? [`${stem}.${compiled[1]}ts`, ...EXTENSIONS.map((extension) => stem + extension)] : [];
  return [...sources, ...EXTENSIONS.map((extension) => path + extension)].find((candidate) => files.has(candidate));
}

function moduleAt(path: string, files: Files): string | undefined {
  const file = path === '' || path.endsWith('/') ? undefined : fileAt(path, files);
  const folder = path.replace(/\/$/, '');
  if (file !== undefined || !files.hasFolder(folder)) return file;
  return entryOf(folder, files) ?? fileAt(inFolder(folder, 'index'), files);
}

/** A package's entries name its build output, which is not checked in. This finds the source behind one. */
function sourceOf(folder: string, target: string, files: Files): string | undefined {
  const path = inFolder(folder, target);
  const { outDir, rootDir } = readOptions(inFolder(folder, 'tsconfig.json'), files);
  const inner =
    outDir && path.startsWith(`${outDir}/`)
      ? path.slice(outDir.length + 1)
      : inFolder('', target).replace(BUILD_FOLDER, '');
  const roots = [...(rootDir === undefined ? [] : [rootDir]), inFolder(folder, 'src'), folder];
  const candidates = [path, ...roots.map((root) => inFolder(root, inner.replace(/^(esm|cjs|types)\//, '')))];
  return firstOf(candidates, (candidate) => fileAt(candidate, files) ?? fileAt(inFolder(candidate, 'index'), files));
}

/** The paths under every condition of an `exports` or `imports` entry; declarations last. */
function targetsOf(entry: unknown): string[] {
  const all =
    typeof entry === 'string'
      ? [entry]
      : Object.values(Array.isArray(entry) ? entry : asTable(entry)).flatMap(targetsOf);
  return all.toSorted((a, b) => Number(/\.d\.[cm]?ts$/.test(a)) - Number(/\.d\.[cm]?ts$/.test(b)));
}

const filled = (pattern: string, star: string) => pattern.replaceAll('*', () => star);

function throughMap(folder: string, map: unknown, specifier: string, files: Files): string | undefined {
  const [entry, star = ''] = matchPattern(asTable(map), specifier) ?? [];
  return firstOf(targetsOf(entry), (target) => sourceOf(folder, filled(target, star), files));
}

function entryOf(folder: string, files: Files): string | undefined {
  const manifest = readJson(inFolder(folder, 'package.json'), files);
  return firstOf(asStrings([manifest.source, manifest.module, manifest.main, manifest.types]), (target) =>
    sourceOf(folder, target, files),
  );
}

function inPackage(folder: string, subpath: string, files: Files): string | undefined {
  const { exports } = readJson(inFolder(folder, 'package.json'), files);
  const bySubpath = Object.keys(asTable(exports)).some((key) => key.startsWith('.'));
  const exported = throughMap(folder, bySubpath ? exports : { '.': exports }, `.${subpath}`, files);
  return (
    exported ?? (subpath ? undefined : entryOf(folder, files)) ?? sourceOf(folder, subpath.slice(1) || 'index', files)
  );
}

function throughConfig(specifier: string, from: string, files: Files): string | undefined {
  const all = files.remember(`typescript options ${from}`, (own) => optionsFor(from, own));
  return firstOf(all, ({ baseUrl, paths }) => {
    const [targets, star = ''] = (paths && matchPattern(paths.patterns, specifier)) ?? [];
    const base = baseUrl ?? paths?.folder ?? '';
    const mapped = firstOf(asStrings(targets), (target) => moduleAt(inFolder(base, filled(target, star)), files));
    return mapped ?? (baseUrl === undefined ? undefined : moduleAt(inFolder(baseUrl, specifier), files));
  });
}

/** Aliases that frameworks set up in configuration that is code, or is generated. */
const CONVENTION = /^(?:(?:@@?|~~?)\/|[$#](lib|shared)(?:\/|$))(.*)$/;

export function locate(written: string, from: string, files: Files): Location {
  const specifier = written.replace(/\?.*$/, '');
  const folder = folderOf(from);
  const found = (path: string | undefined) => (path === undefined ? undefined : [path]);
  if (/^\.\.?(\/|$)/.test(specifier))
    return found(moduleAt(inFolder(folder, specifier.replace(/(^|\/)\.\.?$/, '$&/')), files));
  if (isBuiltin(specifier) || /^\w+:/.test(specifier)) return 'outside';
  const configured = throughConfig(specifier, from, files);
  if (configured !== undefined) return [configured];

  const own = ancestorsOf(folder).find((ancestor) => files.has(inFolder(ancestor, 'package.json'))) ?? '';
  const { imports } = specifier.startsWith('#') ? readJson(inFolder(own, 'package.json'), files) : {};
  const mapped = throughMap(own, imports, specifier, files);
  if (mapped !== undefined) return [mapped];
  const [, library = '', aliased] = CONVENTION.exec(specifier) ?? [];
  if (aliased !== undefined)
    return found(firstOf(['src', 'app', ''], (root) => moduleAt(inFolder(own, root, library, aliased), files)));
  if (specifier.startsWith('#')) return 'outside';
  const [, name = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
  const home = packageFolder(name, folder, files);
  return home === undefined ? 'outside' : found(inPackage(home, subpath, files));
}
