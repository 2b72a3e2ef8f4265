import type { Scan } from './macro-scan.ts';
import { isName, isWord, looksLikeMacro, PRIMITIVES, SPECIFIERS, TAGS } from './tokens.ts';

/** Where both could be macros, these are dropped before a name that may be a type: `DWORD WINAPI run()`. */
export const DECORATION =
  /^_|API|EXPORT|EXTERN|IMPORT|PUBLIC|CALL$|DECL|INLINE|STATIC|UNUSED|ATTR|CONST|DEPRECATED|PACKED/;
export const ATTRIBUTE = /^(__attribute__|__attribute|__declspec|_Alignas|alignas|_Pragma|__pragma)$/;
const AFTER_PARAMETERS = /^(const|noexcept|override|final|throw)$/;

/** The position after `<…>`, if one starts here. */
function afterAngles(scan: Scan, from: number): number {
  let depth = 0;
  for (let at = from; scan.text(from) === '<' && !/^[;{}]?$/.test(scan.text(at)); at = scan.after(at)) {
    if (scan.text(at) === '<') depth++;
    else if (scan.text(at) === '>' && --depth === 0) return at + 1;
  }
  return from;
}

export function afterPath(scan: Scan, from: number): number {
  let at = afterAngles(scan, from + 1);
  while (scan.text(at) === '::' && isName(scan.text(at + 1))) at = afterAngles(scan, at + 2);
  return at;
}

/** `class EXPORT Name`: returns the position of the name. */
function cleanTag(scan: Scan, tag: number): number {
  let at = TAGS.has(scan.text(tag + 1)) ? tag + 2 : tag + 1;
  while (looksLikeMacro(scan.text(at)) || ATTRIBUTE.test(scan.text(at)) || scan.text(at) === '[') {
    const end = scan.text(at) === '[' ? scan.after(at) : scan.afterCall(at);
    if (scan.text(at) === '[' || (scan.text(end) === '[' && scan.text(end + 1) === '[')) {
      at = scan.setAside(at, end);
      continue;
    }
    const named = isName(scan.text(end)) && scan.text(end) !== 'final';
    const follows = scan.text(afterPath(scan, end));
    const defines = named && (scan.text(tag) === 'class' || /^[{:]$/.test(follows) || isName(follows));
    if (!defines && !ATTRIBUTE.test(scan.text(at))) break;
    at = scan.setAside(at, end);
  }
  return at;
}

/** A declaration starts with a type and a name. Sets aside the macros beyond those two, and returns where they end. */
export function cleanHead(scan: Scan, from: number, to: number): number {
  const macros: number[] = [];
  let [at, plain, primitive] = [from, 0, false];
  while (at < to) {
    const [text, end] = [scan.text(at), scan.afterCall(at)];
    if (SPECIFIERS.has(text) || /^([*&~]|::|\.\.\.|"C.*)$/.test(text)) at++;
    else if (text === '[' && scan.text(at + 1) === '[') at = scan.after(at);
    else if (text === 'template') at = afterAngles(scan, at + 1);
    else if (PRIMITIVES.has(text)) [at, plain, primitive] = [at + 1, plain + (primitive ? 0 : 1), true];
    else if (TAGS.has(text)) {
      at = cleanTag(scan, at);
      if (isName(scan.text(at))) at = afterPath(scan, at);
      plain++;
    } else if (ATTRIBUTE.test(text)) at = scan.setAside(at, end, 'next');
    else if (!isName(text)) break;
    else if (!looksLikeMacro(text) || /^(::|<)$/.test(scan.text(at + 1)))
      [at, plain] = [afterPath(scan, at), plain + 1];
    else if (end === at + 1 || scan.text(at + 2) === '*') macros.push(at++);
    else {
      const next = scan.text(end);
      const decorates = plain >= 2 || (isWord(next) && !AFTER_PARAMETERS.test(next) && !looksLikeMacro(next));
      const isType = plain + macros.length === 0 && isName(next) && /^[(;=,[]$/.test(scan.text(end + 1));
      if (isType) [at, plain] = [scan.setAside(at + 1, end), 1];
      else if (decorates) at = scan.setAside(at, end, 'next');
      else [at, plain] = [at + 1, plain + 1];
    }
  }
  const nameFollows = scan.text(at) === 'operator' || (scan.text(at) === '(' && scan.text(at + 1) === '*');
  if (nameFollows) plain++;
  const rank = (macro: number) => (macro === at - 1 && plain < 2 ? 2 : DECORATION.test(scan.text(macro)) ? 0 : 1);
  const surplus = macros.toSorted((a, b) => rank(a) - rank(b)).slice(0, Math.max(macros.length + plain - 2, 0));
  for (const macro of surplus) scan.setAside(macro, macro + 1, 'next');
  // `int (CALL *handler)(void)`
  const convention = scan.text(at) === '(' && looksLikeMacro(scan.text(at + 1)) && scan.text(at + 2) === '*';
  if (convention && scan.text(scan.after(at)) === '(') scan.setAside(at + 1, at + 2);
  return at;
}
