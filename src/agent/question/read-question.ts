import type { Warning } from '../../model/errors.ts';
import { filesNamed, symbolsNamed } from '../lookups.ts';
import type { Toolbox } from '../run.ts';
import { type Intent, intentsOf } from './intents.ts';
import { type Name, namesIn } from './names.ts';

/** A name in a question, and the paths or symbol ids that it may mean. */
export interface Mention {
  kind: 'files' | 'symbols';
  name: Name;
  matches: string[];
}

export interface Question {
  text: string;
  intents: Intent[];
  mentions: Mention[];
  warnings: Warning[];
}

/** A name with more meanings than this is not guessed at; the user gets the candidates. */
const MOST_MEANINGS = 4;
const SHOWN_CANDIDATES = 8;
/** What an ordinary word may name. Nearly every word is some field or variable. */
const NAMED_BY_WORDS = new Set(['function', 'method', 'class', 'interface', 'property', 'enum', 'type', 'macro']);

/** Those that pass, if any do. */
function preferring<T>(rows: T[], test: (row: T) => boolean): T[] {
  return rows.some(test) ? rows.filter(test) : rows;
}

async function lookUp(toolbox: Toolbox, name: Name): Promise<Mention & { suggestions?: string[] }> {
  const files = /[./\\]|^\p{Lu}/u.test(name.text) ? await filesNamed(toolbox, [name.text]) : [];
  if (files.length > 0) return { kind: 'files', name, matches: preferring(files, (f) => !f.test).map((f) => f.path) };

  const { symbols, suggestions } = await symbolsNamed(toolbox, name.text);
  const homes = await filesNamed(toolbox, [...new Set(symbols.map(({ file }) => file))]);
  const inTests = new Set(homes.flatMap(({ path, test }) => (test ? path : [])));
  const possible = symbols.filter(({ kind, file }) => name.code || (NAMED_BY_WORDS.has(kind) && !inTests.has(file)));
  const likely = preferring(possible, ({ file }) => !inTests.has(file));
  return { kind: 'symbols', name, matches: likely.map(({ id }) => id), suggestions };
}

function doubtAbout({ name, matches, suggestions = [] }: Mention & { suggestions?: string[] }): Warning | [] {
  const quoted = JSON.stringify(name.text);
  if (matches.length === 1 || (matches.length === 0 && !name.code)) return [];
  if (matches.length === 0) {
    const near = suggestions.length > 0 ? ` Did you mean ${suggestions.join(', ')}?` : '';
    return { code: 'unknown_name', message: `No file or symbol is named ${quoted}.${near}` };
  }
  const candidates = matches.slice(0, SHOWN_CANDIDATES).join(', ') + (matches.length > SHOWN_CANDIDATES ? ', …' : '');
  const outcome = matches.length > MOST_MEANINGS ? 'Name one of them' : 'The answer covers them all';
  return { code: 'ambiguous_name', message: `${quoted} may mean ${candidates}. ${outcome}.` };
}

/** Finds what a question names and what it asks, with no model. */
export async function readQuestion(toolbox: Toolbox, text: string): Promise<Question> {
  const found = await Promise.all(namesIn(text).map((name) => lookUp(toolbox, name)));
  const blanked = found.flatMap(({ name }) => (name.code ? name.text : []));
  const intents = intentsOf(text, blanked);

  // Ordinary words count only while the question lacks a subject: in "if DigestAuth stops", `stops` is no name.
  const coded = found.filter(({ name }) => name.code);
  const wanted = (intents.includes('path') ? 2 : 1) - coded.length;
  const meant = found.filter(({ name }) => name.code || wanted > 0 || /^\p{Lu}/u.test(name.text));

  // "send in _client.py" is about one symbol, and the file only says which.
  const files = meant.flatMap(({ kind, matches }) => (kind === 'files' ? matches : []));
  const inFile = (id: string, path: string) => id.startsWith(`${path}#`);
  const places = /\b(in|from|of) [`"']?[\w./\\-]+\.\w/.test(text) ? files : [];
  const placed = found.flatMap((mention) => {
    const matches = mention.matches.filter((id) => places.some((path) => inFile(id, path)));
    if (matches.length > 0) return { ...mention, matches };
    return meant.includes(mention) ? mention : [];
  });
  const symbols = placed.flatMap(({ kind, matches }) => (kind === 'symbols' ? matches : []));
  const isPlace = (path: string) => places.includes(path) && symbols.some((id) => inFile(id, path));
  const subjects = placed.filter(({ matches }) => !matches.some(isPlace));

  const mentions = subjects.filter(({ matches }) => matches.length > 0 && matches.length <= MOST_MEANINGS);
  return {
    text,
    intents: intents.filter(
      (intent) => intent !== 'path' || mentions.filter(({ kind }) => kind === 'symbols').length > 1,
    ),
    mentions,
    warnings: subjects.flatMap(doubtAbout),
  };
}

export const named = (question: Question | undefined, kind: Mention['kind']): string[] =>
  question?.mentions.flatMap((mention) => (mention.kind === kind ? mention.matches : [])) ?? [];
