import type { Span } from '../tree.ts';

export interface Token extends Span {
  text: string;
  /** Lines that a backslash joins count as one. */
  line: number;
}

const TOKEN = new RegExp(
  [
    String.raw`//[^\n\\]*(?:\\(?:\r?\n)?[^\n\\]*)*|/\*[^]*?(?:\*/|$)|\\\r?\n|\n`,
    String.raw`(?:u8|[uUL])?(?:R"([^(\s]{0,16})\([^]*?\)\1"|"[^"\\\n]*(?:\\(?:\r\n|[^])[^"\\\n]*)*"|'(?:\\.|[^'\\\n]){1,12}')`,
    String.raw`\.?\d(?:[eEpP][+-]|'\w|[\w.])*|[\w$\u00aa-\ufefe]+|::|->|##|\.\.\.|\S`,
  ].join('|'),
  'g',
);

/** The tokens of a text, without its comments. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 0;
  for (const { 0: text, index: start } of source.matchAll(TOKEN)) {
    if (text === '\n') line++;
    else if (text.length === 1 || (text[0] !== '/' && text[0] !== '\\'))
      tokens.push({ text, start, end: start + text.length, line });
  }
  return tokens;
}

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** For each opening bracket the position of the one that closes it, and for any other token its own. */
export function partnersOf(tokens: readonly Token[]): number[] {
  const partners = tokens.map((_, at) => at);
  const open: number[] = [];
  const awaited = () => CLOSERS[tokens[open.at(-1) ?? -1]?.text ?? ''];
  for (const [at, { text }] of tokens.entries()) {
    if (text === '(' || text === '[' || text === '{') open.push(at);
    // In a half-typed file, a brace ends the parentheses that were left open inside it.
    if (text === '}') while (open.length > 0 && awaited() !== '}') open.pop();
    if ((text === ')' || text === ']' || text === '}') && text === awaited()) partners[open.pop() ?? at] = at;
  }
  return partners;
}

const words = (list: string) => new Set(list.split(/\s+/));

export const PRIMITIVES = words('auto bool _Bool _Complex char double float int long short signed unsigned void');
export const TAGS = words('class enum struct union');
export const SPECIFIERS =
  words(`_Atomic _Noreturn _Thread_local __inline __inline__ __restrict __restrict__ __thread const
  consteval constexpr constinit explicit extern friend inline mutable register restrict static thread_local typedef
  typename virtual volatile`);
const OTHER_KEYWORDS =
  words(`_Alignof _Generic _Static_assert __asm __asm__ __except __extension__ __try __typeof__ alignof asm
  break case catch co_await co_return co_yield concept continue decltype default defined delete do else false for goto if
  namespace new noexcept nullptr offsetof operator private protected public requires return sizeof static_assert switch
  template throw true try typeid typeof using while`);

export const isWord = (text = ''): boolean => /^[A-Za-z_$\u00aa-\ufefe][^"']*$/.test(text);
export const isName = (text = ''): boolean =>
  isWord(text) && !PRIMITIVES.has(text) && !TAGS.has(text) && !SPECIFIERS.has(text) && !OTHER_KEYWORDS.has(text);

/** By convention only: the file that defines a macro is not at hand. */
export const looksLikeMacro = (text = ''): boolean =>
  /^(?:_*(?:Py_)?[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w+_)$/.test(text) && isName(text);
