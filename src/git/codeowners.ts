// GitHub's rules: gitignore patterns without `!` and `[ ]`, case-sensitive, and the last match wins.
// GitLab's differ: each section has its own last match and may name default owners, `!` excludes for the whole section,
// a faulty owner spoils only itself, and a path with no leading slash matches at any depth.

export interface OwnerRule {
  /** As written. */
  pattern: string;
  /** `@handle`, `@org/team` or an address. None: the files have no owner. */
  owners: string[];
  /** The pattern's folders and name, completed so that it must match a whole path. */
  parts: string[];
  /** In lower case. Empty before the first heading. */
  section: string;
  excludes: boolean;
}

/** In the order in which they are looked for. */
export const CODEOWNERS_PATHS = ['.github/CODEOWNERS', 'CODEOWNERS', 'docs/CODEOWNERS', '.gitlab/CODEOWNERS'];
/** A repository that has this file lives on GitLab. */
export const GITLAB_PIPELINE = '.gitlab-ci.yml';
const MAX_BYTES = 3 * 2 ** 20;
const OWNER = /^(?:@@?[\w.-]+(?:\/[\w.-]+)*|[^@\s]+@[^@\s]+)$/;
const HEADING = /^\^?\[([^\]]+)\](?:\[\d+\])?(?:\s+|$)(.*)/;

const wordsOf = (line: string) => line.split(/(?<![\\\s])\s+/);
const isOwner = (word: string) => OWNER.test(word);

function gitHubRule(line: string): OwnerRule | [] {
  const [pattern = '', ...rest] = wordsOf(line);
  const comment = rest.findIndex((word) => word.startsWith('#'));
  const owners = comment < 0 ? rest : rest.slice(0, comment);
  // A line with a fault is skipped.
  if (pattern.startsWith('!') || !owners.every(isOwner)) return [];
  return { pattern, owners, parts: partsOf(pattern, pattern.slice(0, -1).includes('/')), section: '', excludes: false };
}

function gitLabRules(lines: readonly string[]): OwnerRule[] {
  let section = '';
  let defaults: string[] = [];
  return lines.flatMap((line) => {
    const [, heading, rest = ''] = HEADING.exec(line) ?? [];
    if (heading !== undefined) {
      [section, defaults] = [heading.trim().toLowerCase(), wordsOf(rest).filter(isOwner)];
      return [];
    }
    const [written = '', ...words] = wordsOf(line);
    const pattern = written.replace(/^!/, '');
    const named = words.filter(isOwner);
    const parts = partsOf(pattern, pattern.startsWith('/'));
    return { pattern, owners: named.length > 0 ? named : defaults, parts, section, excludes: pattern !== written };
  });
}

/** The root and `docs/` serve both forges. There, a section heading or `onGitLab` says whose rules hold. */
export function parseCodeowners(text: string, path = 'CODEOWNERS', onGitLab = false): OwnerRule[] {
  if (Buffer.byteLength(text) > MAX_BYTES) return [];
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.trim())
    .filter((line) => line !== '' && !line.startsWith('#'));
  const isGitLabs = onGitLab || path.startsWith('.gitlab/') || lines.some((line) => HEADING.test(line));
  return isGitLabs && !path.startsWith('.github/') ? gitLabRules(lines) : lines.flatMap(gitHubRule);
}

/** The rule that holds for a path in each section. */
export function rulesFor(rules: readonly OwnerRule[], path: string): OwnerRule[] {
  const names = path.split('/');
  const matching = rules.filter(({ parts }) => matches(parts, names, '**', nameMatches));
  return [...Map.groupBy(matching, ({ section }) => section).values()].flatMap((ofSection) =>
    ofSection.some(({ excludes }) => excludes) ? [] : ofSection.slice(-1),
  );
}

function partsOf(pattern: string, anchored: boolean): string[] {
  const parts = pattern.replaceAll(/\\(.)/g, '$1').split('/').filter(Boolean);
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
