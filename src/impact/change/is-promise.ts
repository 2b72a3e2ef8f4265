import { lastWord } from '../../model/symbol-id.ts';

/** Their interfaces may give a method a body. */
const HAS_DEFAULTS = /\.(?:java|cs|rs)$/;

/** Whether a member only promises that subtypes have it. `text` is its own source. */
export function isPromise(path: string, name: string, text: string, inInterface: boolean): boolean {
  const word = lastWord(name);
  const at = text.search(new RegExp(String.raw`(?<![\w$@])${word.replace(/\W/g, '.')}\s*[?(<:;{=]`));
  if (/\babstract(?:method)?\b/.test(text.slice(0, Math.max(0, at))) || /\)[\w\s]*=\s*0\s*;\s*$/.test(text))
    return true;
  if (!inInterface || text[at + word.length] === '?') return false;
  const hasBody = /=>|\)[^]*\{|\s=\s/.test(text.slice(Math.max(0, at)));
  return !HAS_DEFAULTS.test(path) || !(hasBody || /\bstatic\b/.test(text));
}
