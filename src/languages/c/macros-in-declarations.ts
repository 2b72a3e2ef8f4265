import type { Scan } from './macro-scan.ts';
import { scanCode } from './macros-in-code.ts';
import { afterPath, ATTRIBUTE, cleanHead, DECORATION } from './macros-in-heads.ts';
import { isName, looksLikeMacro, PRIMITIVES, SPECIFIERS, TAGS } from './tokens.ts';

/** The shortest text that both grammars read as the head of a function. */
const FUNCTION_HEAD = 'T f()';

/** The position of the next semicolon or brace. */
function endOfStatement(scan: Scan, from: number): number {
  let at = from;
  while (!/^[;{}]?$/.test(scan.text(at))) at = scan.after(at);
  return at;
}

function readMacroFunction(scan: Scan, at: number, end: number): number {
  const words = scan
    .partsOf(at + 1)
    .flatMap(([from, to]) => (to === from + 1 ? scan.text(from).replace(/^"|"$/g, '') : []));
  scan.functions.set(scan.tokens[at]?.start ?? 0, { macro: scan.text(at), words });
  return scan.setAside(at, end, 'next', FUNCTION_HEAD);
}

/** Leaves a prototype of GoogleMock's `MOCK_METHOD(int, Name, (int a), (const))`. */
function readMock(scan: Scan, at: number): boolean {
  const [result, name, parameters] = scan.partsOf(at + 1);
  if (result && name && scan.text(at) !== 'MOCK_METHOD' && scan.text(name[1] - 1) === ')') {
    // The older form: `MOCK_METHOD1(Name, int(int a))`.
    let open = name[0];
    while (scan.after(open) < name[1]) open = scan.after(open);
    scan.setAside(at, at + 2, 'next', 'T');
    scan.setAside(result[1], open);
    scan.setAside(name[1], scan.afterCall(at));
    return true;
  }
  const isWrapped = ([from]: [number, number]) => scan.text(from) === '(';
  if (!result || !name || !parameters || isWrapped(result) || scan.partsOf(parameters[0]).some(isWrapped)) return false;
  scan.setAside(at, at + 2, 'next');
  for (const [, comma] of [result, name]) scan.setAside(comma, comma + 1);
  scan.setAside(parameters[1], scan.afterCall(at));
  return true;
}

/** A macro at the start of a declaration may be all of it, its head or its type. Returns where the rest starts. */
function readLeadingMacro(scan: Scan, start: number, to: number, owner: string): number {
  const at = scan.text(start) === 'static' ? start + 1 : start;
  const [name, end] = [scan.text(at), scan.afterCall(at)];
  const [next, called] = [scan.text(end), end > at + 1];
  if (!isName(name) || name === owner || ATTRIBUTE.test(name) || (called && /^[([]$/.test(next))) return start;
  const wrapsHead =
    called &&
    scan.text(end - 2) === ')' &&
    [SPECIFIERS, PRIMITIVES, TAGS].some((words) => words.has(scan.text(at + 2))) &&
    scan.partsOf(at + 1).length === 1;
  if (wrapsHead) {
    // `UNUSED(static int run(void)) { … }`
    scan.setAside(end - 1, end);
    return scan.setAside(at, at + 2, 'next');
  }
  if (/^MOCK_(CONST_)?METHOD\d*$/.test(name) && next === ';' && readMock(scan, at)) return end + 1;
  if (called && next === ';') return scan.setAside(start, end + 1);
  if (!looksLikeMacro(name) && !(called && /[A-Z]{2}|^[A-Z]$/.test(name))) return start;
  if (called && (next === '->' || next === '.')) {
    const last = endOfStatement(scan, end);
    return scan.text(last) === ';' ? scan.setAside(start, last + 1) : start;
  }
  if (called && next === '{') return readMacroFunction(scan, at, end);
  const declarator = isName(next) && next !== owner && /^[(;=,[]$/.test(scan.text(afterPath(scan, end)));
  const isType =
    /^[*&(]$/.test(next) || (declarator && !((next === name || looksLikeMacro(next)) && scan.linesBefore(end) > 0));
  if (isType && called) return scanDeclaration(scan, scan.setAside(at + 1, end), to);
  if (isType || /^(::|<|=)$/.test(next) || (!called && next !== ';' && scan.linesBefore(end) === 0)) return start;
  if (next === ';') return scan.setAside(start, end + 1);
  const leads = scan.linesBefore(end) === 0 || (scan.linesBefore(end) === 1 && DECORATION.test(name));
  return scan.setAside(at, end, leads ? 'next' : undefined);
}

function scanEnumerators(scan: Scan, open: number): void {
  for (const [from, to] of scan.partsOf(open)) {
    let at = from;
    while (at < to && isName(scan.text(at)) && scan.text(at + 1) === '(') at = scan.setAside(at, scan.afterCall(at));
    if (at === to && at > from && scan.text(to) === ',') scan.setAside(to, to + 1);
    if (at + 1 < to && isName(scan.text(at + 1))) scan.setAside(at + 1, scan.afterCall(at + 1));
  }
}

/** Scans the body of a type, given the words before it, and returns where the declarators after it start. */
function scanType(scan: Scan, head: string[], open: number): number {
  const end = scan.after(open);
  const words = head.slice(head.findLastIndex((word) => TAGS.has(word)));
  const name = words
    .slice(0, words.includes('<') ? words.indexOf('<') : undefined)
    .findLast((word) => isName(word) && word !== 'final');
  if (head.includes('enum')) scanEnumerators(scan, open);
  else scanDeclarations(scan, open + 1, end - 1, name);
  const decorates =
    isName(scan.text(scan.afterCall(end))) || (DECORATION.test(scan.text(end)) && head[0] !== 'typedef');
  return looksLikeMacro(scan.text(end)) && decorates ? scan.setAside(end, scan.afterCall(end)) : end;
}

/** Scans one declaration, and returns where the next starts. */
function scanDeclaration(scan: Scan, from: number, to: number): number {
  const code = (start: number, end: number) => scanCode(scan, start, end, (at) => scanDeclaration(scan, at, end));
  const words = scan.text(from) === 'using' ? from : cleanHead(scan, from, to);
  const head = scan.tokens.slice(from, words).map(({ text }) => text);
  const isScope = scan.text(words) === 'namespace' || (scan.text(words) === '{' && head.at(-1)?.startsWith('"'));
  let [parameters, decorated] = [false, true];
  for (let at = words; at < to;) {
    const [text, end] = [scan.text(at), scan.after(at)];
    if (text === ';' || text === '}') return end;
    if (
      text === '=' &&
      scan.text(at - 1) !== 'operator' &&
      scan.text(at - 2) !== 'operator' &&
      scan.text(at - 3) !== 'operator'
    ) {
      const start = at;
      while (at < to && scan.text(at) !== ';') at = scan.after(at);
      code(start, at);
    } else if (text === '{' && !parameters && head.some((word) => TAGS.has(word))) {
      [at, decorated] = [scanType(scan, head, at), false];
    } else if (text === '{') {
      if (isScope) scanDeclarations(scan, at + 1, end - 1);
      else code(at + 1, end - 1);
      // Braces may also initialise a member, before a constructor's body.
      if (isScope || !/^[,{]$/.test(scan.text(end))) return end;
      at = end;
    } else if (
      looksLikeMacro(text) &&
      (isScope ? isName(scan.text(at - 1)) && scan.text(at + 1) !== '::' : parameters && decorated)
    )
      at = scan.setAside(at, scan.afterCall(at));
    else {
      if (text === '(' && decorated) for (const [start, stop] of scan.partsOf(at)) cleanHead(scan, start, stop);
      parameters ||= decorated && (text === '(' || text === '[');
      decorated &&= !/^(:|->|,|requires)$/.test(text) || scan.text(at - 1) === 'operator';
      at = end;
    }
  }
  return to;
}

/** Scans the declarations of a file, a namespace, or the type named `owner`. */
export function scanDeclarations(scan: Scan, from: number, to: number, owner = ''): void {
  for (let at = from; at < to;) {
    const isLabel = /^(public|protected|private)$/.test(scan.text(at));
    if (isLabel && scan.text(at + 2) === ':') at = scan.setAside(at + 1, at + 2) + 1;
    else if (isLabel) at += 2;
    else if (/^(signals|Q_SIGNALS)$/.test(scan.text(at)) && scan.text(at + 1) === ':') at = scan.setAside(at, at + 2);
    else if (scan.text(at) === 'extern' && scan.text(at + 1) === 'template')
      at = scan.setAside(at, endOfStatement(scan, at) + 1);
    else {
      const next = readLeadingMacro(scan, at, to, owner);
      at = next > at ? next : scanDeclaration(scan, at, to);
    }
  }
}
