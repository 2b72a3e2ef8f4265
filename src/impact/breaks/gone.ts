import { MODULE } from '../../model/graph.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { bindingsOf } from '../change/compare-outlines.ts';
import type { FileReading, SymbolEdit } from '../change/reading.ts';
import type { Edits } from './sites.ts';

/** A name that a file offered before the change, and no longer does. */
export interface Gone {
  file: FileReading;
  path: string;
  name: string;
  /** The symbol that the name stood for, which for a re-export is in another file. */
  target: string;
  to?: { path: string; name: string };
  /** The file's own code can still use it. */
  onlyOutside: boolean;
  /** Completes "calls NAME, ". */
  clause: string;
}

export function goneOf(file: FileReading, { path, name, to, kind }: SymbolEdit): Gone {
  let clause = kind === 'signature' ? 'which is no longer exported' : 'which is removed';
  if (to) clause = to.name === name ? `which moved to ${to.path}` : `which is now ${to.name}`;
  return { file, path, name, target: symbolId(path, name), to, onlyOutside: kind === 'signature', clause };
}

/** In Python every imported name can be imported from there in turn. */
export const handsOn = (path: string, entry: { reExport?: boolean }): boolean =>
  entry.reExport === true || /\.pyi?$/.test(path);

/** The names that a file took from elsewhere and handed on, and hands on no more. */
export function lostReExports({ graph }: Edits, file: FileReading): Gone[] {
  const { comparison, oldPath } = file;
  if (!comparison || oldPath === undefined) return [];
  const offered = (side: 'before' | 'after') =>
    [...bindingsOf(comparison[side]).values()].filter((entry) => handsOn(oldPath, entry) && entry.local !== '');
  const still = new Set([
    ...offered('after').map(({ local }) => local),
    ...comparison.after.symbols.map(({ name }) => name),
  ]);
  const stars = offered('after').flatMap(({ local, source }) => (local === '*' ? source : []));
  // A star on a package may bring the names of the modules in it.
  const isStarred = (source: string) =>
    stars.some((star) => source === star || source.startsWith(`${star}.`) || source.startsWith(`${star}/`));
  return offered('before').flatMap(({ name, local, source }) => {
    if (still.has(local) || local === '*' || (name === local && isStarred(source))) return [];
    const taken = graph.importsOf(oldPath).flatMap(({ names }) => names);
    const target = taken.find((entry) => entry.name === name)?.to ?? symbolId(oldPath, local);
    return {
      file,
      path: oldPath,
      name: local,
      target,
      onlyOutside: true,
      clause: `which ${oldPath} no longer exports`,
    };
  });
}

/** What an import has to spell of a path: `a/b` for `a/b.ts`, `a/b/index.js` and `a/b/__init__.py` alike. */
export function moduleKey(path: string): string {
  const stem = path.replace(/(?:\.d)?\.\w+$/, (ending) => (ending.startsWith('.h') ? ending : ''));
  return stem.replace(path.endsWith('.rs') ? /\/mod$/ : /\.pyi?$/.test(path) ? /\/__init__$/ : /\/index$/, '');
}

/** The top-level names of a file that moved. */
export function movedNames(file: FileReading): Gone[] {
  const { oldPath, newPath, comparison } = file;
  if (!comparison || oldPath === undefined || newPath === undefined || moduleKey(oldPath) === moduleKey(newPath))
    return [];
  const stay = new Set(comparison.after.symbols.map(({ name }) => name));
  return comparison.before.symbols
    .filter(({ name }) => name !== MODULE && !name.includes('.') && stay.has(name))
    .map(({ name }) => ({
      ...goneOf(file, { kind: 'renamed', path: oldPath, name, to: { path: newPath, name } }),
      onlyOutside: true,
    }));
}
