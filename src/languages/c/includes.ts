import { ancestorsOf, folderOf, inFolder, nearestTo } from '../folders.ts';
import type { Files, Location } from '../language.ts';

/** The folders that a build is likely to search for `<name.h>`. */
const SEARCHED = /(^|\/)(include|includes|inc|public|api)\/$|^(src\/|lib\/)?$/;
const STANDARD =
  /^(assert|ctype|errno|fcntl|float|limits|locale|math|signal|std\w+|strings?|time|unistd|poll|memory|error|sys\/\w+)\.h$/;

/**
 * The build's search paths are not known. A quoted name is sought beside the file and above it, and any name at the end
 * of the repository's paths, the nearest first. A specifier keeps its angle brackets.
 */
export function locate(specifier: string, from: string, files: Files): Location {
  const angled = specifier.startsWith('<');
  const name = inFolder('', (angled ? specifier.slice(1, -1) : specifier).replaceAll('\\', '/'));
  const folder = folderOf(from);
  const beside = angled ? undefined : ancestorsOf(folder).find((above) => files.has(inFolder(above, name)));
  if (beside !== undefined) return [inFolder(beside, name)];
  const tail = name.replace(/^(\.\.\/)+/, '');
  const all = files.named(tail.slice(tail.lastIndexOf('/') + 1)).filter((path) => `/${path}`.endsWith(`/${tail}`));
  const searched = all.filter((path) => SEARCHED.test(path.slice(0, -tail.length)));
  const isSystem = angled && (STANDARD.test(name) || !name.includes('.'));
  const found = nearestTo(
    folder,
    isSystem ? searched.filter((path) => path.includes('include/')) : [...searched, ...all],
  );
  return found === undefined ? 'outside' : [found];
}
