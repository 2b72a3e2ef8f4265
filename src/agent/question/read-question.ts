import type { Warning } from '../../model/errors.ts';
import type { Supposition } from '../../model/impact.ts';
import type { Toolbox } from '../run.ts';
import type { Exchange } from '../threads.ts';
import { type Commits, commitsIn } from './commits.ts';
import { ABOUT_THE_WHOLE, editIn, type Intent, intentsOf, isIntent, NEW_NAME } from './intents.ts';
import { inNames, lookUp, type Mention, MOST_MEANINGS } from './look-up.ts';
import { clauseOf, hasPronoun, replaced, type Word, wordsIn } from './words.ts';

export interface Question {
  /** As it was meant: a reply such as "2" stands for the question that it picks. */
  text: string;
  intents: Intent[];
  edit?: Omit<Supposition, 'target'>;
  /** The code that it names beyond doubt. */
  mentions: Mention[];
  /** Names that have no meaning, or too many. */
  doubtful: Mention[];
  /** Plain words that may be a new topic. */
  topic: Word[];
  commits?: Commits;
  /** It asks for longer lists. */
  more: boolean;
  warnings: Warning[];
}

/** Cues come early in a question, and the patterns take more than linear time on a pasted page of text. */
const READ_CHARACTERS = 500;
const ORDINALS = 'first second third fourth fifth sixth seventh eighth'.split(' ');
const NTH = new RegExp(String.raw`\bthe (${ORDINALS.join('|')}) one\b|^(?:#|number )?(\d+)\W*$`, 'i');
const LINE_OF = /\bline (\d+) (?:of|in) `?([^\s`?]*\w)`?/i;
const MORE = /^(show |list )?(me )?(more|all( of them)?|the rest)\W*$/i;

/** What a reply means that picks from the answer before: a number, "the second one", yes or no. */
function meant(text: string, last?: Exchange): { text: string; stays?: boolean } {
  const { choices, explanation = '' } = last?.answer ?? {};
  const [words, ordinal = '', number] = NTH.exec(text) ?? [];
  const row = number ? Number(number) - 1 : ORDINALS.indexOf(ordinal.toLowerCase());
  if (choices && last?.reading) {
    if (/^(no|nope|stay|neither|none)\W*$/i.test(text)) return { text: last.reading.text, stays: true };
    const agrees = /^(yes|yep|y|ok|sure)( please)?\W*$/i.test(text);
    const picked = agrees && choices.length === 1 ? choices[0] : choices[row];
    if (agrees || words === text.replace(/\W+$/, '') || number) return { text: picked?.question ?? last.reading.text };
  }
  const listed = explanation.match(/^(?:-|\d+\.) .*/gm)?.[row] ?? '';
  const [name] = /`[^`\s]+:\d+`/.exec(listed) ?? /`[^`]+`/.exec(listed) ?? [];
  return { text: words && name ? text.replace(words, () => name) : text };
}

function doubtAbout({ name, matches, others }: Mention): Warning | [] {
  const quoted = JSON.stringify(name.text);
  const listed = (ids: string[]) => ids.slice(0, 8).join(', ') + (ids.length > 8 ? ', …' : '');
  if (matches.length === 0) {
    const near = others.length > 0 ? ` The nearest: ${listed(others)}.` : '';
    return { code: 'unknown_name', message: `No file or symbol is named ${quoted}.${near}` };
  }
  if (matches.length + others.length === 1) return [];
  const taken = `${quoted} is taken as ${listed(matches)}${others.length > 0 ? `, and not ${listed(others)}` : ''}.`;
  const message = matches.length > MOST_MEANINGS ? `${quoted} may mean ${listed(matches)}. Name one of them.` : taken;
  return { code: 'ambiguous_name', message };
}

/** "send in _client.py" is about one symbol, and the file only says which. */
function narrowed(found: Mention[], text: string): Mention[] {
  const homes = found.filter(
    ({ kind, name }) => kind === 'files' && /\b(in|from|of) $/.test(text.slice(0, name.start)),
  );
  const isIn = (id: string, { matches }: Mention) => matches.some((path) => id.startsWith(`${path}#`));
  const placed = found.map((mention) => {
    const all = mention.matches.length > 0 ? [...mention.matches, ...mention.others] : [];
    const matches = all.filter((id) => homes.some((home) => isIn(id, home)));
    return matches.length > 0 ? { ...mention, matches, others: [] } : mention;
  });
  return placed.filter(
    (each) => !homes.includes(each) || !placed.some(({ matches }) => matches.some((id) => isIn(id, each))),
  );
}

/** Finds what a question names and what it asks. Where there is a subject already, a plain word cannot take its place. */
export async function readQuestion(
  toolbox: Toolbox,
  asked: string,
  hasSubject: boolean,
  last?: Exchange,
): Promise<Question> {
  const { text, stays } = meant(asked.replace(LINE_OF, '$2:$1'), last);
  const start = text.slice(0, READ_CHARACTERS);
  const [commits, newName, more] = [commitsIn(start), NEW_NAME.exec(start), MORE.test(start)];
  // Blanks keep the place of every other word.
  const blank = (words: string) => ' '.repeat(words.length);
  const rest = text
    .replace(commits?.words ?? '', (words) => words && '§'.padEnd(words.length))
    .replace(newName?.[0] ?? '', blank);
  const cuesWith = (names: readonly Word[]) =>
    replaced(rest, names, '\0')
      .slice(0, READ_CHARACTERS)
      .toLowerCase()
      .replaceAll('\0', 'X')
      .replaceAll(/\s+/g, ' ')
      .replace(/[\s?.!]+$/, '');

  const words = stays ? [] : wordsIn(rest);
  const pronoun = hasPronoun(rest);
  // In "the XML binding", the capitals only describe the word after them.
  const describes = ({ end }: Word) => words.some((next) => next.start === end + 1 && next.spelling === 'plain');
  const isCode = (word: Word) =>
    word.spelling === 'code' || (word.spelling === 'capital' && !(hasSubject && (pronoun || describes(word))));
  const possible = await Promise.all(
    words.flatMap((word) => (word.spelling !== 'plain' || word.named ? lookUp(toolbox, word) : [])),
  );
  const known = possible.filter(({ name, matches }) => matches.length > 0 || name.spelling === 'code');
  // "Does this affect checkout?" leaves the subject where it is, so a plain word will do there.
  const relates = intentsOf(cuesWith(known.map(({ name }) => name))).includes('why');
  const plainWillDo = !hasSubject || relates || known.some(({ name }) => isCode(name));
  const found = narrowed(
    plainWillDo && !(commits && !relates) ? known : known.filter(({ name }) => isCode(name)),
    rest,
  );
  const mentions = found.filter(({ matches }) => matches.length > 0 && matches.length <= MOST_MEANINGS);

  const cues = cuesWith(stays ? wordsIn(rest).filter(({ object }) => object) : known.map(({ name }) => name));
  const [intents, edit] = [intentsOf(cues), editIn(cues)];
  const others = words.filter((word) => !found.some(({ name }) => name === word));
  // "And BasicAuth?" and "more" ask what was asked before.
  const leans = intents.length === 0 && !edit && (more || (found.length > 0 && others.length === 0));
  const before = leans ? last?.reading : undefined;
  const settled = found.length > 0 || commits || intents.some((intent) => ABOUT_THE_WHOLE.includes(intent));
  // Beside a pronoun, plain words speak of the subject. In another clause, they may be what the pronoun stands for.
  const leansOnIt = hasSubject && pronoun && !others.some(({ object }) => object);
  const apart = () => others.filter((word) => !hasPronoun(clauseOf(rest, word)));
  return {
    text,
    intents: before
      ? before.intents.filter(isIntent).filter((one) => one !== 'why' && !ABOUT_THE_WHOLE.includes(one))
      : intents,
    edit: before ? before.edit && { edit: before.edit } : edit && !stays ? { edit, to: newName?.[1] } : undefined,
    mentions,
    doubtful: found.filter((mention) => !mentions.includes(mention)),
    topic: settled ? [] : leansOnIt ? await inNames(toolbox, apart()) : others,
    commits,
    more,
    warnings: found.flatMap(doubtAbout),
  };
}

export const named = (mentions: readonly Mention[], kind: Mention['kind']): string[] =>
  mentions.flatMap((mention) => (mention.kind === kind ? mention.matches : []));
