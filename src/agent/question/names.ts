/** A word of a question that may name a file or a symbol. */
export interface Name {
  text: string;
  /** Written as code: quoted, or spelled as no English word is. A miss is then worth a warning. */
  code: boolean;
  /** Called a folder, a package or a module. */
  place: boolean;
}

const MOST_NAMES = 24;

const TOKEN = /`([^`\s]{1,400})`|[\p{L}\p{N}_$@./\\[][\p{L}\p{N}_$@./\\#:<>[\]+-]*(\(\))?/gu;
const SPELLED_AS_CODE = /[_$#/\\]|[\p{L}\p{N}]\.\p{L}|::|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u;
const NOT_A_NAME = /^(e\.g|i\.e|and\/or|[\d./]+|\w+:\/\/.*)$/i;

/** After one of these, even an ordinary word is likely a name: "who calls send", "what if I remove get". */
const LEADS_TO_NAME = new Set(
  `calls call uses use imports change changes changing changed remove removing delete deleting drop rename renaming edit
   modify refactor implements implement overrides extends subclasses using calling meant mean break of about if does is cover covers reach reaches between from to and for function method class
   show explain affect review owns wrote knows`.split(/\s+/),
);
const FOLLOWS_NAME = new Set(['function', 'method', 'class']);
const FOLLOWS_PLACE = new Set(['folder', 'directory', 'dir', 'package', 'module']);
const ORDINARY = new Set(
  `a an the i we you it its this that these those them they there here my our me in on at by with of to for from and or
   not no if so do does is are be was what which who why how where when any all else each other most should would could
   will can must file files test tests code change changes changed break breaks call calls use uses used called function
   method class review risk safe run covered tested defined more still anything anyone something everything about please now then
   need want have has had did been being were am just also really first last one ones them same rest knows wrote owns
   reviewers reviewer risky happens happen affect affects affected impact blast radius changing remove delete rename
   work works handle handles handled find show tell which whom thing things part`.split(/\s+/),
);

/** Names whose spelling is no cue to what is asked. */
export const spelledOut = (names: readonly Name[]): string[] =>
  names.flatMap(({ text, code }) => (code || /^\p{Lu}/u.test(text) ? text : []));

export function namesIn(question: string): Name[] {
  const tokens = [...question.matchAll(TOKEN)].map(([whole, quoted, call]) => ({
    text: (quoted ?? whole).replace(/[.:]+$/, '').replace(/\(.*\)$/, ''),
    marked: Boolean(quoted ?? call),
  }));
  const wordAt = (at: number) => tokens[at]?.text.toLowerCase() ?? '';
  const names = new Map<string, Name>();
  for (const [at, { text, marked }] of tokens.entries()) {
    if (!text || text.length > 400 || NOT_A_NAME.test(text) || names.get(text)?.code) continue;
    const code = marked || SPELLED_AS_CODE.test(text);
    const placed = LEADS_TO_NAME.has(wordAt(at - 1)) || FOLLOWS_NAME.has(wordAt(at + 1)) || tokens.length === 1;
    const capital = at > 0 && /^\p{Lu}/u.test(text);
    const place = FOLLOWS_PLACE.has(wordAt(at + 1));
    const ordinary = ORDINARY.has(text.toLowerCase()) && !(place && wordAt(at - 1) === 'the');
    if (code || ((placed || capital || place) && !ordinary)) names.set(text, { text, code, place });
  }
  return [...names.values()].slice(0, MOST_NAMES);
}

/** The words of a question that say what it is about, to search for. */
export const topicOf = (question: string): string =>
  (question.slice(0, 1000).match(/[\p{L}\p{N}_]{2,}/gu) ?? [])
    .filter((word) => !ORDINARY.has(word.toLowerCase()))
    .join(' ');

const OBJECT =
  /\b(?:(?:I|we|you) (?:change|remove|delete|rename|edit|modify)|changing|about|covers?|owns|wrote|calls|uses|where (?:is|are|do we|does)|how (?:does|do|is|are))(?: the| our)? (\p{L}+)(?: (\p{L}+))?/giu;

/** Whether it asks about something in ordinary words ("the default timeout"), and not about "it". */
export const hasOwnTopic = (question: string): boolean =>
  !/\b(it|its|this|that|these|those|them|they)\b/i.test(question) &&
  [...question.matchAll(OBJECT)].some(
    ([, first = '', second = '']) => first !== 'I' && topicOf(`${first} ${second}`) !== '',
  );

const LITERAL =
  /\b(?:string|text|message|error|mentions?|grep(?: for)?|search for) ["“']([^"”'\n]{2,200})["”']|["“]([^"”\n]{1,100} [^"”\n]{1,100})["”]|\b(?:bump|upgrade|grep for) (?!(?:the|a|it|this|to|my|our)\b)`?([\w@/.-]+\w)`?/i;

/** A text to look for as it stands: a quoted phrase, or a dependency, which is no symbol of the repository. */
export function literalIn(question: string): { words: string; text: string } | undefined {
  const [words, ...groups] = LITERAL.exec(question) ?? [];
  const text = groups.find(Boolean);
  return words && text ? { words, text } : undefined;
}
