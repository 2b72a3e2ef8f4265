import tokensOf from 'js-tokens';

/** What a configuration gives for one key. */
export interface Literal {
  strings: string[];
  regExps: string[];
  /** It is written out in full, in one place. */
  complete: boolean;
  /** The names that it uses besides, such as a variable's. */
  names: string[];
}

const SILENT = /WhiteSpace|LineTerminator|Comment/;
const STRING = /^(?:StringLiteral|NoSubstitutionTemplate)$/;
const unquoted = (text: string) => text.slice(1, -1).replace(/\\(.)/g, '$1');

/** Each runner in turn asks about a folder's `package.json`. */
let last: { text: string; literals: Map<string, Literal> } | undefined;

/**
 * The keys of the object literals in JavaScript or JSON, by their dotted path, such as `test.include`. A configuration
 * is the repository's code, so it is read and never run.
 */
export function literalsIn(text = ''): ReadonlyMap<string, Literal> {
  if (last?.text !== text) last = { text, literals: readLiterals(text) };
  return last.literals;
}

function readLiterals(text: string): Map<string, Literal> {
  const tokens = [...tokensOf(text)].filter(({ type }) => !SILENT.test(type));
  const found = new Map<string, Literal>();
  const open: { isObject: boolean; key?: string; literal?: Literal }[] = [];
  for (const [at, { type, value }] of tokens.entries()) {
    const [top, before, after] = [open.at(-1), tokens[at - 1]?.value, tokens[at + 1]?.value];
    const literal = open.findLast((level) => level.literal)?.literal;
    if (type === 'Punctuator') {
      if (value === '{' || value === '[' || value === '(') open.push({ isObject: value === '{' });
      else if (value === '}' || value === ']' || value === ')') open.pop();
      else if (value === ',' && top?.isObject) top.key = top.literal = undefined;
    } else if (top?.isObject && (before === '{' || before === ',') && after !== undefined && ':,}'.includes(after)) {
      top.key = STRING.test(type) ? unquoted(value) : value;
      const path = open.flatMap(({ key }) => key ?? []).join('.');
      const earlier = found.get(path);
      top.literal = earlier ?? { strings: [], regExps: [], complete: true, names: [] };
      if (earlier || after !== ':') top.literal.complete = false;
      if (after !== ':') top.literal.names.push(value);
      found.set(path, top.literal);
    } else if (STRING.test(type)) {
      literal?.strings.push(unquoted(value));
      if (literal && after === '+') literal.complete = false;
    } else if (type === 'RegularExpressionLiteral') {
      literal?.regExps.push(value.slice(1, value.lastIndexOf('/')));
    } else if (literal) {
      literal.complete = false;
      literal.names.push(value);
    }
  }
  return found;
}
