/** A word of a question that may name a file or a symbol. */
export interface Name {
  text: string;
  /** Written as code: quoted, or spelled as no English word is. A miss is then worth a warning. */
  code: boolean;
}

const MOST_NAMES = 24;

const TOKEN = /`([^`\s]{1,400})`|[\p{L}\p{N}_$@./\\[][\p{L}\p{N}_$@./\\#:<>[\]+-]*(\(\))?/gu;
const SPELLED_AS_CODE = /[_$#/\\]|[\p{L}\p{N}]\.\p{L}|::|\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}{2}/u;
const NOT_A_NAME = /^(e\.g|i\.e|and\/or|[\d./]+|\w+:\/\/.*)$/i;

/** After one of these, even an ordinary word is likely a name: "who calls send", "what if I remove get". */
const LEADS_TO_NAME = new Set(
  `calls call uses use imports change changes changing changed remove removing delete deleting drop rename renaming edit
   modify refactor break of about if does is cover covers reach reaches between from to and for function method class
   show explain affect review owns wrote knows`.split(/\s+/),
);
const FOLLOWS_NAME = new Set(['function', 'method', 'class']);
const ORDINARY = new Set(
  `a an the i we you it its this that these those them they there here my our me in on at by with of to for from and or
   not no if so do does is are be was what which who why how where when any all else each other most should would could
   will can must file files test tests code change changes changed break breaks call calls use uses used called function
   method class review risk safe run covered tested defined more`.split(/\s+/),
);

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
    if (code || ((placed || capital) && !ORDINARY.has(text.toLowerCase()))) names.set(text, { text, code });
  }
  return [...names.values()].slice(0, MOST_NAMES);
}
