// GitHub's rules: gitignore patterns without `!` and `[ ]`, case-sensitive, and the last match wins.

export interface OwnerRule {
  /** As written. */
  pattern: string;
  /** `@handle`, `@org/team` or an address. None: the files have no owner. */
  owners: string[];
  /** The pattern's folders and name, completed so that it must match a whole path. */
  parts: string[];
}

/** In the order in which they are looked for. */
export const CODEOWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS'];
const MAX_BYTES = 3 * 2 ** 20;
const OWNER = /^(?:@[\w.-]+(?:\/[\w.-]+)*|[^@\s]+@[^@\s]+)$/;

export function parseCodeowners(text: string): OwnerRule[] {
  if (Buffer.byteLength(text) > MAX_BYTES) return [];
  return text.split(/\r\n?|\n/).flatMap((line) => {
    const [pattern, ...rest] = line.trim().split(/(?<![\\\s])\s+/);
    if (!pattern || /^[#!]/.test(pattern)) return [];
    const comment = rest.findIndex((word) => word.startsWith('#'));
    const owners = comment < 0 ? rest : rest.slice(0, comment);
    // As on GitHub, a line with a fault is skipped.
    return owners.every((owner) => OWNER.test(owner)) ? [{ pattern, owners, parts: partsOf(pattern) }] : [];
  });
}

export function ruleFor(rules: readonly OwnerRule[], path: string): OwnerRule | undefined {
  const names = path.split('/');
  return rules.findLast(({ parts }) => matches(parts, names, '**', nameMatches));
}

function partsOf(pattern: string): string[] {
  const parts = pattern.replaceAll(/\\(.)/g, '$1').split('/').filter(Boolean);
  const anchored = pattern.slice(0, -1).includes('/');
  const last = parts.at(-1);
  // A match takes in all that is below it, except that `docs/*` stops at the files of that folder.
  const below = pattern.endsWith('/') ? ['*', '**'] : last === '*' ? [] : ['**'];
  return [...(anchored ? [] : ['**']), ...parts, ...(last === '**' ? ['*'] : []), ...below];
}

const nameMatches = (part: string, name: string) =>
  part === name || (/[*?]/.test(part) && matches(part, name, '*', (a, b) => a === '?' || a === b));

/** Wildcard matching that goes back only to the latest star. A regular expression would hang on `*a*a*a*a*a*b`. */
function matches(
  pattern: ArrayLike<string>,
  text: ArrayLike<string>,
  star: string,
  same: (a: string, b: string) => boolean,
): boolean {
  let at = 0;
  let afterStar = -1;
  let starEnd = 0;
  for (let read = 0; read < text.length;) {
    const wanted = pattern[at];
    if (wanted === star) {
      afterStar = ++at;
      starEnd = read;
    } else if (wanted !== undefined && same(wanted, text[read] ?? '')) {
      at++;
      read++;
    } else if (afterStar < 0) {
      return false;
    } else {
      at = afterStar;
      read = ++starEnd;
    }
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}
