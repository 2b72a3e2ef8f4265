import picomatch from 'picomatch';
import { ancestorsOf, folderOf, inFolder } from '../folders.ts';
import type { Files } from '../language.ts';
import { asStrings, asTable } from '../loose-data.ts';
import { type Options, readJson, readOptions } from './tsconfig.ts';

interface Project {
  folder: string;
  options: Options;
  holds(path: string): boolean;
}

/** A pattern that names a folder stands for all below it. Only `*` and `?` are wild: `[id]` is a folder's name. */
function matcherOf(patterns: string[]): (path: string) => boolean {
  const globs = patterns.map((pattern) => pattern.replace(/\/$/, '').replace(/[()[\]{}!+@]/g, '\\$&') || '**');
  return picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true },
  );
}

function readProject(path: string, files: Files): Project {
  const [folder, options] = [folderOf(path), readOptions(path, files)];
  const included = matcherOf(options.include ?? (options.files ? [] : [folder]));
  const excluded = matcherOf(options.exclude ?? []);
  return { folder, options, holds: (file) => options.files?.includes(file) || (included(file) && !excluded(file)) };
}

/** The configurations at and above a folder, the nearest first, each before those that it refers to at any depth. */
function projectsAround(folder: string, files: Files): Project[] {
  const paths = new Set<string>();
  function visit(path: string): void {
    if (paths.has(path) || !files.has(path)) return;
    paths.add(path);
    for (const reference of [readJson(path, files).references].flat()) {
      for (const target of asStrings(asTable(reference).path))
        visit(inFolder(folderOf(path), target, target.endsWith('.json') ? '' : 'tsconfig.json'));
    }
  }
  for (const above of ancestorsOf(folder))
    for (const name of ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json']) visit(inFolder(above, name));
  return [...paths].map((path) => files.remember(`typescript project ${path}`, (own) => readProject(path, own)));
}

/**
 * The options under which a file's imports are sought: those of the projects that hold it, and then of the others above
 * it, since a file that no pattern names joins the project that imports it.
 */
export function optionsFor(path: string, files: Files): Options[] {
  const folder = folderOf(path);
  const projects = files.remember(`typescript projects ${folder}`, (own) => projectsAround(folder, own));
  const holding = projects.filter((project) => project.holds(path));
  const above = projects.filter((project) => ancestorsOf(folder).includes(project.folder));
  return [...new Set([...holding, ...above])].map(({ options }) => options);
}
