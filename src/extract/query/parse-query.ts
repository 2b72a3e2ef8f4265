import { interned } from '../interned.ts';

/** One node of a pattern. With `options` it is an alternation; with no `type`, a wildcard. */
export interface Step {
  type: string | undefined;
  /** Undefined for `_`, which matches any node. */
  named: boolean | undefined;
  field: string | undefined;
  options: Step[] | undefined;
  children: Step[];
  absentFields: string[];
  captures: string[];
  quantifier: string;
  /** No named sibling may stand between it and the previous step, or follow it. */
  anchored: boolean;
  last: boolean;
}

export interface TextTest {
  capture: string;
  accepts: (text: string) => boolean;
  /** A bit for each length, modulo 32, that an accepted text may have. Most nodes fail on that alone. */
  lengths: number;
}

export interface Pattern {
  root: Step;
  tests: TextTest[];
  settings: Record<string, string>;
}

const TOKEN = /;.*|"(?:[^"\\]|\\.)*"|[@#!]?[\w-][\w.-]*(?:(?<=#[\w-]+)[?!]|:)?|\S/g;
const unquote = (token: string) =>
  token.startsWith('"') ? token.slice(1, -1).replace(/\\(.)/g, (_, c: string) => (c === 'n' ? '\n' : c)) : token;

function textTest(operator: string, values: string[]): (text: string) => boolean {
  if (operator.startsWith('#not-')) {
    const accepts = textTest(`#${operator.slice(5)}`, values);
    return (text) => !accepts(text);
  }
  if (operator === '#eq?' || operator === '#any-of?') return (text) => values.includes(text);
  if (operator !== '#match?') throw new Error(`The query uses the unknown predicate ${operator}.`);
  const expression = new RegExp(values[0] ?? '');
  return (text) => expression.test(text);
}

/** Reads tree-sitter's query syntax, apart from groups of siblings and supertypes. */
export function parseQuery(source: string): Pattern[] {
  const tokens = (source.match(TOKEN) ?? []).filter((token) => !token.startsWith(';'));
  let at = 0;
  const peek = (ahead = 0) => tokens[at + ahead] ?? '';

  function take(): string {
    const token = tokens[at++];
    if (token === undefined) throw new Error('The query ends inside a pattern.');
    return token;
  }

  function predicate(pattern: Omit<Pattern, 'root'>): void {
    const words: string[] = [];
    for (take(); peek() !== ')';) words.push(unquote(take()));
    take();
    const [operator = '', subject = '', ...values] = words;
    if (operator === '#set!') pattern.settings[subject] = interned(values[0] ?? '');
    else {
      const listed = operator === '#eq?' || operator === '#any-of?';
      const lengths = listed ? values.reduce((bits, { length }) => bits | (1 << length), 0) : ~0;
      pattern.tests.push({ capture: subject.slice(1), accepts: textTest(operator, values), lengths });
    }
  }

  function inside(parent: Step, pattern: Omit<Pattern, 'root'>): void {
    let anchored = false;
    while (peek() !== ')') {
      if (peek() === '.') anchored = Boolean(take());
      else if (peek().startsWith('!')) parent.absentFields.push(interned(take().slice(1)));
      else if (peek(1).startsWith('#') && peek() === '(') predicate(pattern);
      else {
        parent.children.push({ ...step(pattern), anchored });
        anchored = false;
      }
    }
    take();
    const final = parent.children.at(-1);
    if (final) final.last = anchored;
  }

  function step(pattern: Omit<Pattern, 'root'>): Step {
    const field = /^\w+:$/.test(peek()) ? interned(take().slice(0, -1)) : undefined;
    let result: Step = {
      type: undefined,
      named: undefined,
      field,
      options: undefined,
      children: [],
      absentFields: [],
      captures: [],
      quantifier: '',
      anchored: false,
      last: false,
    };
    const token = take();
    if (token === '[') {
      result.options = [];
      while (peek() !== ']') result.options.push(step(pattern));
      take();
    } else if (token === '(' && /^[(["]/.test(peek())) {
      inside(result, pattern);
      const [only, second] = result.children;
      if (!only || second) throw new Error(`Name the parent of the siblings before "${peek()} ${peek(1)}".`);
      result = { ...only, field: field ?? only.field };
    } else if (token === '(') {
      const type = take();
      result.named = true;
      if (type !== '_') result.type = interned(type);
      inside(result, pattern);
    } else if (token.startsWith('"')) {
      result.named = false;
      result.type = interned(unquote(token));
    } else if (token !== '_') {
      throw new Error(`The query has a stray "${token}" before "${peek()} ${peek(1)} ${peek(2)}".`);
    }
    if (/^[?*+]$/.test(peek())) result.quantifier = take();
    while (peek().startsWith('@')) result.captures.push(interned(take().slice(1)));
    return result;
  }

  const patterns: Pattern[] = [];
  while (at < tokens.length) {
    const rest = { tests: [], settings: {} };
    patterns.push({ root: step(rest), ...rest });
  }
  return patterns;
}
