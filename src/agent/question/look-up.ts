import { lastWord, ownerName } from '../../model/symbol-id.ts';
import { filesNamed } from '../lookups.ts';
import type { Output, Toolbox } from '../run.ts';
import type { Word } from './words.ts';

type KnownSymbol = Output<'find_symbol'>['symbols'][number];

/** A name in a question, and the paths or symbol ids that it may mean. A folder's path ends in a slash. */
export interface Mention {
  kind: 'files' | 'symbols';
  name: Word;
  matches: string[];
  /** What else it may mean: near matches on a miss, or the members that gave way to a top-level namesake. */
  others: string[];
}

/** A name with more meanings than this is not guessed at; the user gets the candidates. */
export const MOST_MEANINGS = 4;
/** What an ordinary word may name. Nearly every word is some field or variable. */
const NAMED_BY_WORDS = new Set(['function', 'method', 'class', 'interface', 'property', 'enum', 'type', 'macro']);

/** Those that pass, if any do. */
function preferring<T>(rows: T[], test: (row: T) => boolean): T[] {
  return rows.some(test) ? rows.filter(test) : rows;
}

/** `auth` for `_auth.py`, as people say it. */
const spoken = (part: string) => part.toLowerCase().replace(/^_+|(?<=.)\.\w+$/g, '');

/** The folders and source files that `src/auth/`, `pkg.auth` or "the auth module" may mean. */
export async function placesNamed(toolbox: Toolbox, text: string): Promise<string[]> {
  const wanted = text
    .split(/[\\/]/.test(text) ? /[\\/]/ : '.')
    .filter((part) => part && part !== '.')
    .map(spoken);
  const last = wanted.at(-1);
  if (!last) return [];
  const { files } = await toolbox.call('list_files', { match: last, limit: 5000 });
  const places = files.flatMap(({ path, source, test }) => {
    const parts = path.split('/');
    const end = parts.findIndex((_, at) =>
      wanted.every((word, i) => spoken(parts[at + 1 - wanted.length + i] ?? '') === word),
    );
    if (end < 0) return [];
    if (end < parts.length - 1) return { place: `${parts.slice(0, end + 1).join('/')}/`, test };
    return source && !/[\\/]/.test(text) ? { place: path, test } : [];
  });
  const found = [...new Set(preferring(places, ({ test }) => !test).map(({ place }) => place))];
  const exact = preferring(found, (place) => place === `${text.replace(/\/$/, '')}/`);
  return preferring(exact, (place) => place.endsWith('/'));
}

/** A symbol as its users write it: `httpx.get`, `models.Model`, or `client.get` for `Client.get`. */
async function qualified(toolbox: Toolbox, text: string): Promise<KnownSymbol[]> {
  const qualifiers = text.replaceAll('::', '.').split('.').slice(0, -1).map(spoken);
  if (qualifiers.length === 0 || !/^[\p{L}\p{N}_$.:]+[\p{L}\p{N}_$]$/u.test(text)) return [];
  const { symbols } = await toolbox.call('find_symbol', { name: lastWord(text.replaceAll('::', '.')), limit: 200 });
  const fits = symbols.filter(({ file, symbol }) => {
    const owners = ownerName(symbol)?.split('.').map(spoken) ?? [];
    const homes = new Set([toolbox.repo, ...file.split('/'), ...owners].map(spoken));
    return qualifiers.every((word) => homes.has(word)) && owners.every((owner) => qualifiers.includes(owner));
  });
  return preferring(fits, ({ file }) => spoken(file.split('/').at(-1) ?? '') === qualifiers.at(-1));
}

async function likeliest(toolbox: Toolbox, name: Word, symbols: KnownSymbol[]): Promise<KnownSymbol[]> {
  const homes = await filesNamed(toolbox, [...new Set(symbols.map(({ file }) => file))]);
  const inTests = new Set(homes.flatMap(({ path, test }) => (test ? path : [])));
  const isNested = ({ kind, symbol }: KnownSymbol) => kind === 'function' && symbol.includes('.');
  const possible = symbols.filter(
    (row) => name.spelling === 'code' || (NAMED_BY_WORDS.has(row.kind) && !inTests.has(row.file) && !isNested(row)),
  );
  return preferring(
    preferring(possible, ({ file }) => !inTests.has(file)),
    (row) => !isNested(row),
  );
}

export async function lookUp(toolbox: Toolbox, name: Word): Promise<Mention> {
  const { text } = name;
  const asFiles = (matches: string[]): Mention => ({ kind: 'files', name, matches, others: [] });
  const files = /[./\\]|^\p{Lu}/u.test(text) ? await filesNamed(toolbox, [text]) : [];
  if (files.length > 0) return asFiles(preferring(files, ({ test }) => !test).map(({ path }) => path));
  const called = name.place ? await placesNamed(toolbox, text) : [];
  if (called.length > 0) return asFiles(called);

  const { symbols, suggestions = [] } = await toolbox.call('find_symbol', { name: text, limit: 200 });
  const likely = await likeliest(toolbox, name, symbols.length > 0 ? symbols : await qualified(toolbox, text));
  if (likely.length === 0) {
    const places = name.spelling === 'code' ? await placesNamed(toolbox, text) : [];
    return places.length > 0 ? asFiles(places) : { kind: 'symbols', name, matches: [], others: suggestions };
  }
  const ids = likely.map(({ id }) => id);
  const whole = likely.flatMap(({ id, symbol }) => (symbol === text ? id : []));
  const matches = ids.length > MOST_MEANINGS && whole.length === 1 ? whole : ids;
  return { kind: 'symbols', name, matches, others: ids.filter((id) => !matches.includes(id)) };
}

/** The words that are part of some symbol's name or path, and so may speak of code. */
export async function inNames(toolbox: Toolbox, words: readonly Word[]): Promise<Word[]> {
  if (words.length === 0) return [];
  const query = words.map(({ text }) => text).join(' ');
  const { symbols } = await toolbox.call('semantic_search', { query: query.slice(0, 400), limit: 50 });
  const ids = symbols.map(({ id }) => id.toLowerCase());
  const stemOf = ({ text }: Word) => text.toLowerCase().replace(/(?<=.{4})(s|ing)$/, '');
  return words.filter((word) => ids.some((id) => id.includes(stemOf(word))));
}
