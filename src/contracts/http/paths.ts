import { HOLE } from '../spelling.ts';

/** In a key, a parameter or any other part that varies. A last segment `*` takes the rest of the path. */
export const ANY = '{}';

const PARAMETER = /\{\*+\w*\}|<path:\w+>|\{\w+:(?:path|\.[*+])\}|\{\w+\.\.\.\}|(?<=\/)\*+\w*$/;
/** Hosts that can be one of the repository's own services. */
const OWN_HOST = /^([\w-]*|127\.[\d.]+|0\.0\.0\.0|.*\$\{.*|.*\.(local|localhost|internal|svc|test))(:.*)?$/;
/** Most services have these, so the path alone does not say whose is meant. */
const COMMON =
  /^\/((api|v\d+|_?health[zy]?|healthcheck|ready[z]?|live[z]?|status|metrics|ping|version|index|\{\}|\*)(\/|$))*$/;

export const isCommon = (path: string): boolean => COMMON.test(path);

const tidy = (path: string) => `/${path.split('/').filter(Boolean).join('/')}`;

/** The path that a regular expression matches, with each group as a parameter. */
export function pathOfPattern(pattern: string): string {
  let path = pattern.replace(/^\^|(\/\?)?(\$|\\Z)$/g, '').replace(/\(\?P<\w+>\.[*+]\)$/, '*');
  for (let before = ''; before !== path;) [before, path] = [path, path.replace(/\([^()]*\)[?*+]?/g, ANY)];
  return path.replace(/(\[[^\]]*\]|\\[dwS]|(?<!\\)\.)[*+]/g, ANY).replaceAll('\\', '');
}

/** A declared path in one spelling for all frameworks. It is `open` if a prefix of it is not known. */
export function declaredPath(written: string): { path: string; open: boolean } {
  const known = written.replace(/^(\/*\$\{[^{}]*\})+/, '');
  const path = known
    .replace(/\(\.:format\)|\{\$\}/g, '')
    .replace(HOLE, ANY)
    .replace(PARAMETER, '*')
    .replace(/:\w+(\([^)]*\)|\{[^/]*\})?\??(?![^<{]*[>}])|<[^>]*>|\{(?:[^{}]|\{[^{}]*\})*\}/g, ANY);
  return { path: tidy(path), open: known !== written };
}

/** The same for an address that is used. Nothing if it leads to another site, or is no address. */
export function usedPath(written: string): { path: string; open: boolean } | undefined {
  const [, host, rest = written] = /^(?:\w+:|\$\{\w*\}:)?\/\/([^/]*)(.*)/s.exec(written) ?? [];
  if (host !== undefined && !OWN_HOST.test(host)) return undefined;
  const known = rest.replace(/^(\$\{[^{}]*\}:?\d*)+/, '');
  const path = known.replace(HOLE, ANY).replace(/[?#].*/s, '');
  if (/[\s<>\\"|]/.test(path) || (path === '' && host === undefined)) return undefined;
  const open = known !== rest || (host === undefined && !known.startsWith('/'));
  return { path: tidy(path.replace(/\{\w*\}|(?<=\/):\w+|%[sdv]/g, ANY)), open };
}

export const httpKey = (method: string | undefined, path: string): string =>
  `http:${method ? `${method} ` : ''}${path}`;

export function partsOfKey(key: string): { method: string | undefined; path: string } {
  const start = key.indexOf('/');
  return { method: key.slice('http:'.length, start).trim() || undefined, path: key.slice(start) };
}
