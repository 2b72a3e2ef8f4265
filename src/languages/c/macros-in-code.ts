import type { Scan } from './macro-scan.ts';
import { isName, isWord, looksLikeMacro, PRIMITIVES, TAGS } from './tokens.ts';

const BEFORE_A_STATEMENT = /^([;{}):]|else|do)$/;

function holds(scan: Scan, [from, to]: [number, number], text: string): boolean {
  for (let at = from; at < to; at = scan.after(at)) if (scan.text(at) === text) return true;
  return false;
}

/** Whether an argument is a type, an operator or a statement, which only a macro can take. */
function isNoValue(scan: Scan, [from, to]: [number, number]): boolean {
  const [first, second, last] = [scan.text(from), scan.text(from + 1), scan.text(to - 1)];
  if (from === to || /^[*&=!<>]$/.test(last) || /^(return|goto|break|continue|if|for|while|throw)$/.test(first))
    return true;
  if (holds(scan, [from, to], ';') || (isName(first) && isName(second))) return true;
  return (PRIMITIVES.has(first) || TAGS.has(first) || first === 'const') && !/^[({]$/.test(second);
}

function takesNoValues(scan: Scan, at: number): boolean {
  const before = scan.text(at - (scan.text(at - 1) === '*' ? 2 : 1));
  if (isName(before) || PRIMITIVES.has(before) || /^(\.|->|::|~)$/.test(before)) return false;
  const parts = scan.partsOf(at + 1);
  // The commas between a template's arguments do not part those of the call.
  const hasTemplate = parts.some(([from, to]) => holds(scan, [from + 1, to], '<'));
  return !hasTemplate && parts.some((part) => isNoValue(scan, part));
}

/** A loop such as `FOREACH(a, list) { … }`, or a statement that needs no semicolon. */
function standsAlone(scan: Scan, at: number): boolean {
  if (!BEFORE_A_STATEMENT.test(scan.text(at - 1))) return false;
  const end = scan.afterCall(at);
  const next = scan.text(end);
  const ends =
    isWord(next) || (next === '}' && (scan.text(at - 1) === ';' || (end > at + 1 && scan.linesBefore(end) > 0)));
  if (end === at + 1)
    return ends && scan.linesBefore(at) > 0 && scan.linesBefore(end) > 0 && looksLikeMacro(scan.text(at));
  return next === '{' || (ends && !/^(and|or|else)$/.test(next));
}

/** Scans statements and expressions. `scanDeclaration` is given each type that is defined among them, and returns its end. */
export function scanCode(scan: Scan, from: number, to: number, scanDeclaration: (at: number) => number): void {
  for (let at = from; at < to;) {
    const text = scan.text(at);
    if (TAGS.has(text) && /^[{:]$/.test(scan.text(isName(scan.text(at + 1)) ? at + 2 : at + 1)))
      at = scanDeclaration(at);
    else if (text === 'typedef') at = scanDeclaration(at);
    else if (!isName(text)) at++;
    else if (text === '__attribute__' || standsAlone(scan, at)) at = scan.setAside(at, scan.afterCall(at));
    else if (scan.text(at + 1) === '(' && takesNoValues(scan, at))
      at = scan.setAside(at, scan.afterCall(at), undefined, '*0');
    else at++;
  }
}
