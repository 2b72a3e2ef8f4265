/** A word of a question that may name a file or a symbol. */
export interface Word {
  text: string;
  /** Where it stands in the question, with its backticks. */
  start: number;
  end: number;
  /** `code`: quoted, or spelled as no English word is. `capital`: with a capital, in mid-sentence. */
  spelling: 'code' | 'capital' | 'plain';
  /** It is what a verb such as "delete" acts on, and so the question's topic even beside an "it". */
  object: boolean;
  /** It stands alone where a name would: "who calls send", and not "the send queue". */
  named: boolean;
  /** It is called a folder, a package or a module. */
  place: boolean;
}

const MOST_WORDS = 24;
const TOKEN =
  /`([^`\n]{1,400})`|["“]([^"”\n]{1,200})["”]|(?:(?:GET|POST|PUT|PATCH|DELETE) (?=\/))?[\p{L}\p{N}_$@./\\[][\p{L}\p{N}_$@./\\#:<>[\]+'’-]*(\(\))?/gu;
const SPELLED_AS_CODE = /^@|[_$#/\\]|[\p{L}\p{N}]\.\p{L}|::|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u;
const NO_NAME = /^(e\.g|i\.e|and\/or|[\d./]*|\w+:\/\/.*)$/i;

const setOf = (words: string) => new Set(words.split(/\s+/));
const DETERMINERS = setOf('a an the my our this that these those its their any some all');
const PRONOUNS = setOf('it its this that these those them they their here');
const NAMING_VERBS = setOf('calls uses imports delete remove rename');
const VERBS = setOf(`calls call uses use imports delete remove drop rename change changing edit modify refactor rewrite
  affect affects break reach cover covers review owns wrote knows extends implements overrides explain show about`);
const LEADS = setOf('if of for from to and does is are between using calling meant make function method class');
const KINDS = setOf('function method class');
const PLACES = setOf('folder directory package module');
const GRAMMAR = setOf(`i we you me us he she there in on at by with without of to for from into as and or but not no yes
  if so than then do does did is are was were be been being am have has had what which who whom why how where when else
  should would could will can cannot must may might shall just also really still now please about after before too very
  each other others most more many much anything anyone anybody something someone everything one ones again ok okay`);
/** What people say about a change or ask of it. Code is full of these words, yet they name no new topic. */
const TALK =
  setOf(`add added affect affected affects approve ask async base best blast break breaking breaks broke broken call
  called callees caller callers calling calls change changed changelog changes changing check ci class classes code command commit
  cover coverage covered covers dangerous defined definition delete deleted depend depends deploy diff directory doc docs
  documentation drop edit elevated exactly explain extend extends fail failing fields file files fine first fix folder forget forgot function
  functions get give go good happen happens help high impact implement implements import imported imports inherit inherits know knows last
  likely list listed look low made make mean meant members merge merged merging method methods missed missing modify module need needed needs
  overrides owner owners owns package parameter pr production radius reach reaches ready refactor related release remove removed rename renamed
  required rest review reviewer reviewers rewrite risk risky run running safe safely same see selected ship show source subclasses sum summarize
  summary sure tell test tested testing tests thanks thing things think together touch touched unused update updated updating up usage usages use used
  uses using usually wait want work worry wrong wrote`);

export const hasPronoun = (question: string): boolean =>
  (question.toLowerCase().match(/\p{L}+/gu) ?? []).some((word) => PRONOUNS.has(word));

/** The clause in which a word stands. */
export function clauseOf(question: string, { start, end }: Word): string {
  const breaks = /[.,;:?!]\s|\s[-–—]\s/;
  return `${question.slice(0, start).split(breaks).at(-1)} ${question.slice(end).split(breaks)[0]}`;
}

/** The words of a question that are neither grammar nor talk about changes. */
export function wordsIn(question: string): Word[] {
  const tokens = [...question.matchAll(TOKEN)].map(({ 0: whole, 1: ticked, 2: quoted, 3: call, index }) => {
    const bare = whole.replace(/(n?['’](s|t|m|d|re|ve|ll))?[.:'’]*$/, '');
    const text = (ticked ?? quoted ?? bare).replace(/(?<=\w)\(.*\)$/, '');
    const marked = Boolean(ticked ?? quoted ?? call);
    return { text, marked, start: index, end: index + (marked ? whole : bare).length };
  });
  const lower = (at: number) => tokens[at]?.text.toLowerCase() ?? '';
  const isGrammar = (word: string) => GRAMMAR.has(word) || DETERMINERS.has(word) || PRONOUNS.has(word);
  const isOwn = (at: number) => at < tokens.length && !isGrammar(lower(at)) && !TALK.has(lower(at));

  const words = tokens.flatMap(({ text, marked, start, end }, at): Word | [] => {
    if (text.length > 400 || NO_NAME.test(text) || (!marked && text.length < 2)) return [];
    const [before, after] = [lower(at - 1), lower(at + 1)];
    const code = marked || SPELLED_AS_CODE.test(text);
    const last = at === tokens.length - 1;
    if (!code && !isOwn(at) && !(last && NAMING_VERBS.has(before) && !isGrammar(lower(at)))) return [];
    const opens = at === 0 || /[.?!]\s+$/.test(question.slice(0, start));
    const led = VERBS.has(before) || LEADS.has(before) || tokens.length === 1;
    return {
      text: text.replace(/^@/, ''),
      start,
      end,
      spelling: code ? 'code' : /^\p{Lu}/u.test(text) && (!opens || tokens.length === 1) ? 'capital' : 'plain',
      object: VERBS.has(DETERMINERS.has(before) ? lower(at - 2) : before),
      named: KINDS.has(after) || PLACES.has(after) || (led && (before === 'if' || !isOwn(at + 1))),
      place: PLACES.has(after),
    };
  });
  return words.slice(0, MOST_WORDS);
}

/** The question with `text` in place of each of these words. */
export const replaced = (question: string, words: readonly Pick<Word, 'start' | 'end'>[], text: string): string =>
  words
    .toSorted((a, b) => b.start - a.start)
    .reduce((rest, { start, end }) => rest.slice(0, start) + text + rest.slice(end), question);
