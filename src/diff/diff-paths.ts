const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };
const QUOTED = /^"((?:[^"\\]|\\.)*)"/;

/** Undoes git's C-style quoting, in which a non-ASCII name is a run of octal bytes. */
export function unquote(text: string): string {
  const inner = QUOTED.exec(text)?.[1];
  if (inner === undefined) return text;
  const parts = Array.from(inner.matchAll(/\\([0-7]{3})|\\(.)|[^\\]+/g), ([plain, octal, escaped]) => {
    if (octal !== undefined) return Buffer.of(Number.parseInt(octal, 8));
    const code = escaped === undefined ? undefined : ESCAPES[escaped];
    return code === undefined ? Buffer.from(escaped ?? plain) : Buffer.of(code);
  });
  return Buffer.concat(parts).toString();
}

const TIMESTAMP = / \d{4}-\d\d-\d\d \d\d:\d\d:\d\d[.\d]*(?: [+-]\d{4})?$/;
/** `diff -N` dates a missing file to the start of 1970, in local time, and Subversion says so in words. */
const MISSING = /\t(?:1970-01-01 |1969-12-31 |\(nonexistent\))/;

/** The path on a `---` or `+++` line; nothing where the file does not exist on that side. */
export function headerPath(text: string): string | undefined {
  const name = text.startsWith('"') ? unquote(text) : (text.split('\t')[0] ?? '').replace(TIMESTAMP, '').trimEnd();
  return name === '/dev/null' || name === '' || MISSING.test(text) ? undefined : name;
}

const withoutPrefix = (path: string): string => path.slice(path.indexOf('/') + 1);

/**
 * The one path in the rest of a `diff --git` line, whatever its prefixes. Nothing for a rename, which has headers of
 * its own. Spaces are not quoted there, so the split is where both halves name the same file.
 */
export function gitHeaderPath(text: string): string | undefined {
  const quoted = QUOTED.exec(text)?.[0];
  const middle = text.length >> 1;
  // Prefixes of different lengths, such as old/ and changed/, move the split a little.
  const splits = quoted ? [quoted.length] : Array.from({ length: 65 }, (_, step) => middle - 32 + step);
  for (const at of splits) {
    if (text[at] !== ' ') continue;
    const [first, second] = [unquote(text.slice(0, at)), unquote(text.slice(at + 1))];
    if (first === second) return first;
    if (withoutPrefix(first) === withoutPrefix(second)) return withoutPrefix(second);
  }
  return undefined;
}
