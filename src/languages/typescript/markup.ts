/** Names that a loop, slot or snippet of the markup binds between two offsets. */
export interface MarkupScope {
  start: number;
  end: number;
  /** The pattern that holds the names. */
  names: string;
  /** What a loop runs over; the first name is an element of it. */
  over?: string | undefined;
}

export interface Markup {
  /** Finds the code in the markup, in its first or second group. */
  expressions: RegExp;
  scopes: (markup: string) => MarkupScope[];
  /** The names that the compiler provides. */
  builtins: string;
}

/** Code that stands in for the text between two offsets. */
export interface Piece {
  start: number;
  end: number;
  code: string;
}

const STRING = /'[^'\n]*'|"[^"\n]*"/g;
const TEMPLATE_TEXT = /`[^`$]*(?:\$\{|`)|\}[^`${}]*(?:\$\{|`)/g;
const KEY = /(?<=[{,]\s*)[\w$]+(?=\s*:)/g;
const NAME = /[A-Za-z_$][\w$]*/g;
/** A name or a chain of names, with the parenthesis of a call. */
const CHAIN = /(?<![\w$]|(?<!\.\.)\.)([A-Za-z_$][\w$]*)((?:\??\.[A-Za-z_$][\w$]*)*)(\s*\()?/g;
const PARAMETERS = /(?:\([^()]*\)|(?<![\w$])[\w$]+)(?=\s*=>)/g;
const KEYWORD =
  /^(?:true|false|null|undefined|typeof|instanceof|in|of|as|new|if|else|each|await|then|catch|const|let|var|void|return|function|async|this|delete|class|for|default|case|do|while|with|switch|try|throw|import|export|super|yield|enum|extends|break|continue|finally|debugger|satisfies)$/;
const TAG = /<([A-Z]\w*(?:\.\w+)*|[a-z]\w*(?:-\w+)+)/g;
/** Stands for a value of which nothing is known, so that its members are kept as unresolved. */
const ANYTHING = '(0 as any)';

const spaces = (text: string) => ' '.repeat(text.length);
const pascalCase = (tag: string) => tag.replace(/(?:^|-)([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Where the block that opens at `start` is closed. `edges` finds its like; the first group marks a closing one. */
export function endOfBlock(markup: string, start: number, edges: RegExp): number {
  let depth = 0;
  for (const { 1: closes, index } of markup.slice(start).matchAll(edges)) {
    depth += closes ? -1 : 1;
    if (depth === 0) return start + index;
  }
  return markup.length;
}

/** What a name stands for at an offset: itself, unless the markup binds it there. */
function meaningOf(name: string, at: number, scopes: MarkupScope[]): string {
  const index = scopes.findLastIndex(
    ({ start, end, names }) => start <= at && at < end && names.match(NAME)?.includes(name),
  );
  const scope = scopes[index];
  if (!scope) return name;
  const [, first, rest] = /^([A-Za-z_$][\w$]*)((?:\??\.[\w$]+)*)$/.exec(scope.over?.trim() ?? '') ?? [];
  const isElement = /^\s*\(?\s*([\w$]+)/.exec(scope.names)?.[1] === name;
  if (!first || !isElement || KEYWORD.test(first)) return ANYTHING;
  return `${meaningOf(first, at, scopes.slice(0, index))}${rest}[0]`;
}

/** Markup is no program, so each tag and each chain of names in its expressions becomes a statement of its own. */
export function markupAsCode(markup: string, { expressions, scopes: scopesOf }: Markup): Piece[] {
  const pieces: Piece[] = [];
  const scopes = scopesOf(markup).toSorted((a, b) => a.start - b.start);
  const add = (at: number, code: string) => pieces.push({ start: at, end: at, code: `;${code};` });
  for (const { 1: tag = '', index } of markup.matchAll(TAG)) add(index, `renders:${pascalCase(tag)}`);
  for (const { 1: first, 2: second, 0: whole, index } of markup.matchAll(expressions)) {
    const expression = first ?? second ?? '';
    const start = index + whole.lastIndexOf(expression);
    const unquoted = expression.includes('`') ? expression.replace(TEMPLATE_TEXT, spaces) : expression;
    const bare = unquoted.replace(STRING, spaces).replace(KEY, spaces);
    const own = [...bare.matchAll(PARAMETERS)].map(([names]) => ({ start, end: start + bare.length, names }));
    for (const { 1: name = '', 2: rest, 3: call, index: at } of bare.matchAll(CHAIN)) {
      if (KEYWORD.test(name)) continue;
      const meaning = meaningOf(name, start + at, [...scopes, ...own]);
      if (rest || meaning === name) add(start + at, `${meaning}${rest}${call ? '(...[])' : ''}`);
    }
  }
  return pieces;
}
