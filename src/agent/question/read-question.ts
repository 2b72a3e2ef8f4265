import type { Warning } from '../../model/errors.ts';
import type { Toolbox } from '../run.ts';
import type { Exchange } from '../threads.ts';
import { type Commits, commitsIn } from './commits.ts';
import { inheritedIntents, wantsMore, withRowsNamed } from './follow-up.ts';
import { blanked, type Intent, intentsOf, READ_CHARACTERS } from './intents.ts';
import { lookUp, type Mention, MOST_MEANINGS } from './look-up.ts';
import { hasOwnTopic, literalIn, namesIn, spelledOut } from './names.ts';
import { editIn, type SupposedEdit, withoutNewName } from './supposed-edit.ts';

export interface Question {
  text: string;
  intents: Intent[];
  mentions: Mention[];
  /** Names that have no meaning, or too many. */
  doubtful: Mention[];
  warnings: Warning[];
  /** It is about something else than the exchange before. */
  movesOn: boolean;
  /** It asks for longer lists. */
  more: boolean;
  /** A text to look for, as it stands. */
  literal?: string;
  commits?: Commits;
  edit?: SupposedEdit;
}

export const SHOWN_CANDIDATES = 8;

function doubtAbout({ name, matches, others }: Mention): Warning | [] {
  const quoted = JSON.stringify(name.text);
  const listed = (ids: string[]) =>
    ids.slice(0, SHOWN_CANDIDATES).join(', ') + (ids.length > SHOWN_CANDIDATES ? ', …' : '');
  if (matches.length === 0) {
    const near = others.length > 0 ? ` The nearest: ${listed(others)}.` : '';
    return name.code ? { code: 'unknown_name', message: `No file or symbol is named ${quoted}.${near}` } : [];
  }
  if (others.length > 0) {
    return { code: 'ambiguous_name', message: `${quoted} is taken as ${listed(matches)}, and not ${listed(others)}.` };
  }
  const outcome = matches.length > MOST_MEANINGS ? 'Name one of them' : 'The answer covers them all';
  return matches.length > 1
    ? { code: 'ambiguous_name', message: `${quoted} may mean ${listed(matches)}. ${outcome}.` }
    : [];
}

/** Of the words that name something, those that the question is about. */
function subjectsAmong(found: Mention[], text: string, wanted: number): Mention[] {
  // Ordinary words count only while the question lacks a subject: in "if DigestAuth stops", `stops` is no name.
  const lacking = found.filter(({ name }) => name.code).length < wanted;
  const meant = found.filter(({ name }) => name.code || name.place || lacking || /^\p{Lu}/u.test(name.text));

  // "send in _client.py" is about one symbol, and the file only says which.
  const files = meant.flatMap(({ kind, matches }) => (kind === 'files' ? matches : []));
  const inFile = (id: string, path: string) => id.startsWith(`${path}#`);
  const places = /\b(in|from|of) [`"']?[\w./\\-]+\.\w/.test(text) ? files : [];
  const placed = found.flatMap((mention) => {
    const all = mention.matches.length > 0 ? [...mention.matches, ...mention.others] : [];
    const matches = all.filter((id) => places.some((path) => inFile(id, path)));
    if (matches.length > 0) return { ...mention, matches, others: [] };
    return meant.includes(mention) ? mention : [];
  });
  const symbols = placed.flatMap(({ kind, matches }) => (kind === 'symbols' ? matches : []));
  const isPlace = (path: string) => places.includes(path) && symbols.some((id) => inFile(id, path));
  return placed.filter(({ matches }) => !matches.some(isPlace));
}

/** Finds what a question names and what it asks, with no model. */
export async function readQuestion(toolbox: Toolbox, text: string, earlier: readonly Exchange[]): Promise<Question> {
  const start = text.slice(0, READ_CHARACTERS);
  const [literal, commits, more] = [literalIn(start), commitsIn(start), wantsMore(start)];
  const rest = [literal?.words, commits?.words].reduce<string>(
    (left, words) => (words ? left.replace(words, 'this') : left),
    withoutNewName(withRowsNamed(text, earlier)).replace(/\bline (\d+) (?:of|in) `?([^\s`?]*\w)`?/i, '$2:$1'),
  );
  const names = more ? [] : namesIn(rest);
  const own = more ? [] : intentsOf(rest, spelledOut(names));
  const asked = own.length > 0 ? own : inheritedIntents(text, earlier);

  const found = own.includes('help') ? [] : await Promise.all(names.map((name) => lookUp(toolbox, name)));
  const subjects = subjectsAmong(found, rest, literal || commits ? 0 : asked.includes('path') ? 2 : 1);
  const mentions = subjects.filter(({ matches }) => matches.length > 0 && matches.length <= MOST_MEANINGS);
  const doubtful = subjects.filter((each) => !mentions.includes(each) && (each.name.code || each.matches.length > 0));
  const hasEnds = mentions.filter(({ kind }) => kind === 'symbols').length > 1;
  return {
    text,
    intents: asked.filter((intent) => intent !== 'path' || hasEnds),
    mentions,
    doubtful,
    warnings: subjects.flatMap(doubtAbout),
    // A mistyped name or a new topic must not be answered as if it meant the change before.
    movesOn: mentions.length + doubtful.length > 0 || literal !== undefined || hasOwnTopic(rest),
    more,
    literal: literal?.text,
    commits,
    edit: editIn(
      text,
      blanked(
        rest,
        mentions.map(({ name }) => name.text),
      ),
    ),
  };
}

export const named = (mentions: readonly Mention[], kind: Mention['kind']): string[] =>
  mentions.flatMap((mention) => (mention.kind === kind ? mention.matches : []));
