import { posix } from 'node:path';

/** A repository's files, as far as runners look at them. The root folder is ''. */
export interface Project {
  paths: readonly string[];
  has(path: string): boolean;
  /** Of a runner's configuration, or of a test whose runner `readsTests`. */
  text(path: string): string | undefined;
  /** Whether the index takes it for a test, or for code that only tests use. */
  role(path: string): 'test' | 'support' | undefined;
}

/** A folder that holds some runner's configuration. */
export interface Folder {
  path: string;
  /** The names of that runner's files in it. */
  names: readonly string[];
  text: (name: string) => string | undefined;
}

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')));
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const stemOf = (path: string): string => nameOf(path).replace(/\.[^.]*$/, '');
export const isWithin = (path: string, folder: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

export const joined = (...parts: string[]): string => posix.join('.', ...parts).replace(/^\.\/?$|\/$/, '');
export const wayTo = (path: string, from: string): string => posix.relative(`/${from}`, `/${path}`);

/** A folder and all that hold it, the nearest first. */
export const upFrom = (folder: string): string[] => (folder === '' ? [''] : [folder, ...upFrom(folderOf(folder))]);

/** The nearest folder, from this one up, with a file of one of these names. */
export const nearest = (project: Project, folder: string, ...names: string[]): string | undefined =>
  upFrom(folder).find((above) => names.some((name) => project.has(joined(above, name))));
