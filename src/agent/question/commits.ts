import type { ChangeRequest } from '../../model/impact.ts';

/** Words of a question that stand for a change in git. */
export interface Commits {
  words: string;
  /** What they may mean, to be tried in this order. The trunk's name is not known here. */
  readings: Pick<ChangeRequest, 'base' | 'head'>[];
  /** "My changes" is the change under discussion, if there is one. */
  loose?: boolean;
}

const TRUNKS = ['main', 'master', 'origin/HEAD'];
const REF = String.raw`\x60?(\w[\w/.~^-]*[\w~^]|\w)\x60?`;
const NO_NAME = String.raw`(?!(?:the|a|this|that|my|our|current|which|what|each|every|else|default|first|last|of|in|is)\b)`;

const branch = (name: string, base?: string) =>
  (name.startsWith('origin/') ? [name] : [name, `origin/${name}`]).flatMap((head) =>
    (base ? [base] : TRUNKS).map((trunk) => ({ base: trunk, head })),
  );

type Reader = (first: string, second?: string) => Omit<Commits, 'words'>;

const PHRASES: [pattern: string, read: Reader][] = [
  [
    String.raw`\b(?:(?:uncommitted|unstaged|staged|local|pending) (?:changes?|edits?|work)|working (?:tree|copy))\b`,
    () => ({ readings: [{ base: 'HEAD' }] }),
  ],
  [
    String.raw`\b(?:last|latest|previous|most recent) (?:(\d{1,3}) )?commits?\b(?! (?:to|in|on|that)\b)`,
    (count) => ({ readings: [{ base: `HEAD~${count || 1}`, head: 'HEAD' }] }),
  ],
  [
    String.raw`(?<!\S)(?=\S*(?:[\d/~^]|HEAD|main|master|develop))${REF}(?<!\.)\.{2,3}${REF}`,
    (base, head) => ({ readings: [{ base, head }] }),
  ],
  [
    String.raw`(?:\bcommit |(?<!\S))\x60?((?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40})\b\x60?`,
    (sha) => ({ readings: [{ base: `${sha}^`, head: sha }] }),
  ],
  [
    String.raw`\bmerg(?:e|ing) (?:the )?(?:branch )?${NO_NAME}${REF} into ${REF}`,
    (head, base) => ({ readings: branch(head, base) }),
  ],
  [String.raw`(?<!\S)\x60?(origin/[\w/.-]*\w)\x60?(?: branch)?`, (head) => ({ readings: branch(head) })],
  [
    String.raw`\b(?:this|my|the current) (?:branch|PR|pull request|merge request)\b`,
    () => ({ readings: TRUNKS.map((base) => ({ base })), loose: true }),
  ],
  [String.raw`\b(?:the|my) ${NO_NAME}${REF} branch\b(?! (?:of|in)\b)`, (head) => ({ readings: branch(head) })],
  [String.raw`(?<!\b(?:a|this|that|which|else) )\bbranch ${NO_NAME}${REF}`, (head) => ({ readings: branch(head) })],
  [String.raw`\bmy (?:current )?(?:changes?|edits?|diff)\b`, () => ({ readings: [{ base: 'HEAD' }], loose: true })],
];

export function commitsIn(question: string): Commits | undefined {
  for (const [pattern, read] of PHRASES) {
    const [words, first = '', second] = new RegExp(pattern, 'i').exec(question) ?? [];
    if (words) return { words, ...read(first, second) };
  }
  return undefined;
}
