import { posix } from 'node:path';
import { distinct } from '../../../contracts/mentions.ts';
import { isProse, isShowcase } from '../../../languages/file-kinds.ts';
import { languageOf } from '../../../languages/paths.ts';
import { SPELLED } from '../../../languages/spelled.ts';
import { COMPUTED } from '../../../languages/strings.ts';
import { compared, indexed, remembered } from '../../../model/derive/tables.ts';
import { folderOf } from '../../../model/folder-of.ts';
import type { Graph, Listing } from '../../../model/graph.ts';
import { at } from '../../../model/sure.ts';
import { filesBelow, filesEndingIn, projectsOf } from '../../graph/projects.ts';
import type { Place } from './places.ts';

/** A place whose string may stand for a file. */
export interface Reader extends Place {
  /** `name`: by its name, or a pattern that tells it from others. `type`: a glob of its ending. `any`: a computed name. */
  by: 'name' | 'type' | 'any' | 'folder';
  isPattern: boolean;
  expression: RegExp;
}

interface PathPattern {
  places: Place[];
  text: string;
  /** It starts at the root. Otherwise it may start at any folder. */
  anchored: boolean;
  expression: RegExp;
}

const WILDCARD = /\*\*\/?|[*?\0]|(?<=\*[^]*)\[[^\]/]*\]|\{[^{}]*\}/g;
const HAS_ENDING = /\.[\w{][^/]*$/;
/** A pattern with more would take long to fail, and is no path. */
const MOST_WILDCARDS = 5;

const escaped = (text: string) =>
  text.replace(/[^\p{L}\d/_,]/gu, (sign) => (/[.+^$()[\]{}|\\]/.test(sign) ? `\\${sign}` : sign));
const hasWildcard = (text: string) => text.search(WILDCARD) >= 0;

function sourceOf(text: string): string {
  const wildcards = (text.match(WILDCARD) ?? []).map((wildcard) => {
    if (wildcard.startsWith('{') && !hasWildcard(wildcard.slice(1)))
      return `(?:${escaped(wildcard.slice(1, -1)).replaceAll(',', '|')})`;
    return wildcard === COMPUTED || wildcard.startsWith('**') ? '.*' : '[^/]*';
  });
  return text
    .split(WILDCARD)
    .map((fixed, place) => escaped(fixed) + (wildcards[place] ?? ''))
    .join('');
}

/** A relative path starts at its file if that leads somewhere. Otherwise it starts at a folder that is not known. */
function patternOf(
  listing: Listing,
  from: string,
  written: string,
): Pick<PathPattern, 'text' | 'anchored'> | undefined {
  const text = written.replace(/\\+/g, '/').replace(/\/$/, '');
  if ((text.match(WILDCARD)?.length ?? 0) > MOST_WILDCARDS) return undefined;
  if (/^\.\.?\//.test(text)) {
    const path = posix.join(folderOf(from), text);
    const folder = hasWildcard(path) ? folderOf(path.slice(0, path.search(WILDCARD))) : `${path}/`;
    if (listing.fileIndex(path) >= 0 || filesBelow(listing, folder).length > 0) return { text: path, anchored: true };
  }
  // With no ending, this is the path of a URL.
  if (text.startsWith('/') && !HAS_ENDING.test(text)) return undefined;
  return { text: text.replace(/^(?:\w+:|[.~@\0]*\/)+/, ''), anchored: false };
}

type WrittenPath = Pick<PathPattern, 'text' | 'anchored'> & { file: number; lines: number[] };

const idOf = ({ anchored, text }: Pick<PathPattern, 'text' | 'anchored'>) => `${anchored} ${text}`;

/** The paths by their last part. If that has a wildcard, they are under their id, and all of them under `*`. */
const pathsUnder = indexed(
  'paths',
  SPELLED,
  ({ paths = [] }, file, add: (key: string, path: WrittenPath) => void, listing) => {
    for (const [written, ...lines] of paths) {
      const found = patternOf(listing, at(listing.files, file).path, written);
      if (!found) continue;
      const name = posix.basename(found.text);
      for (const key of hasWildcard(name) ? ['*', `/${idOf(found)}`] : [name]) add(key, { ...found, file, lines });
    }
  },
);

/** Every file is tried on these. Without their places, they seldom change. */
const globsOf = compared('globs', (graph) =>
  distinct(pathsUnder(graph, '*'), idOf).map(({ text, anchored }) => ({ text, anchored })),
);

const withExpression = ({ text, anchored }: Pick<PathPattern, 'text' | 'anchored'>) => ({
  text,
  anchored,
  expression: new RegExp(`${anchored ? '^' : '(?:^|/)'}${sourceOf(text)}$`),
});

const globsEndingIn = remembered((graph, ending: string) =>
  globsOf(graph).flatMap((glob) => ((/\.\w+$/.exec(glob.text)?.[0] ?? '') === ending ? withExpression(glob) : [])),
);
const namesUnder = remembered((graph, name: string) => distinct(pathsUnder(graph, name), idOf).map(withExpression));

function howItNames({ text, anchored }: PathPattern): Reader['by'] {
  if (anchored || /[\p{L}\d]{2}/u.test(text.replace(HAS_ENDING.test(text) ? /\.[^./]*$/ : /$/, ''))) {
    return anchored || HAS_ENDING.test(text) || !hasWildcard(text) ? 'name' : 'folder';
  }
  return text.includes(COMPUTED) ? 'any' : 'type';
}

const matching = remembered((graph, path: string): PathPattern[] => {
  const name = posix.basename(path);
  const globs = [...new Set([posix.extname(path), ''])].flatMap((ending) => globsEndingIn(graph, ending));
  return [...(name === '*' ? [] : namesUnder(graph, name)), ...globs]
    .filter(({ expression }) => expression.test(path))
    .map((pattern) => {
      const written = pathsUnder(graph, globs.includes(pattern) ? `/${idOf(pattern)}` : name);
      const same = written.filter(({ text, anchored }) => text === pattern.text && anchored === pattern.anchored);
      return { ...pattern, places: same.flatMap(({ file, lines }) => lines.map((line) => ({ file, line }))) };
    });
});

const readersBy = ({ places, text, expression }: PathPattern, by: Reader['by']): Reader[] =>
  places.map((place) => ({ ...place, by, isPattern: hasWildcard(text), expression }));

const isOnlyOne = remembered(
  (graph, name: string) => filesEndingIn(graph, name).filter((file) => graph.files[file]?.path !== name).length <= 1,
);

/** The places whose strings may stand for this file, which need not be in the index. */
export const readersOf = remembered((graph, path: string): readonly Reader[] => {
  const found = matching(graph, path);
  // Others must name an example's folder to mean its file.
  const mayMean = ({ text }: PathPattern, { file }: Place) =>
    !isShowcase(path) || isProse(path) || text.includes('/') || isShowcase(at(graph.files, file).path);
  if (!languageOf(path))
    return found.flatMap((pattern) =>
      readersBy(pattern, howItNames(pattern)).filter((reader) => mayMean(pattern, reader)),
    );
  // Source has common names, and an import line is a string too.
  const importers = new Set(graph.importersOf(path).map(({ importer, line }) => `${importer}:${line}`));
  return found.flatMap((pattern) => {
    if (howItNames(pattern) !== 'name') return [];
    const tellsFolder = pattern.anchored || pattern.text.includes('/') || isOnlyOne(graph, posix.basename(path));
    return readersBy(pattern, 'name').filter(({ file, line }) => {
      const from = at(graph.files, file).path;
      if (from === path || importers.has(`${from}:${line}`)) return false;
      return pattern.anchored
        ? !graph.importsOf(from).some((one) => one.path === path)
        : tellsFolder || folderOf(from) === folderOf(path);
    });
  });
});

/** The readers of a file, but for those in a separate project whose string fits a namesake of their own. */
export function likelyReadersOf(graph: Graph, file: number): Reader[] {
  const { path, language, test } = at(graph.files, file);
  const readers = readersOf(graph, path).filter(({ by }) => by !== 'folder');
  if (readers.length === 0) return readers;
  const { of, meeting } = projectsOf(graph);
  const [meets, namesakes] = [meeting(file), Map.groupBy(filesEndingIn(graph, posix.basename(path)), of)];
  const hasOwn = ({ file: from, expression }: Reader) =>
    namesakes.get(of(from))?.some((other) => expression.test(at(graph.files, other).path));
  // One project's tests may well load the `src/index.js` of all the others.
  const mayLoadAny = (reader: Reader) => language && !test && graph.files[reader.file]?.test;
  return readers.filter((reader) => meets(reader.file) || mayLoadAny(reader) || !hasOwn(reader));
}

/** The places whose strings may stand for a folder that holds this file. */
export function folderReadersOf(graph: Graph, path: string): Reader[] {
  const folder = posix.dirname(path);
  if (folder === '.') return [];
  const own = matching(graph, folder).filter(({ text }) => !hasWildcard(posix.basename(text)));
  return [
    ...own.flatMap((pattern) => readersBy(pattern, pattern.anchored ? 'name' : 'folder')),
    ...folderReadersOf(graph, folder),
  ];
}
