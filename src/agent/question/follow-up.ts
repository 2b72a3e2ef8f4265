import type { Exchange } from '../threads.ts';
import { type Intent, intentsOf, READ_CHARACTERS } from './intents.ts';
import { namesIn, spelledOut } from './names.ts';

// How a question leans on those before it: "the second one", "and BasicAuth?", "show more".

const ORDINALS = 'first second third fourth fifth sixth seventh eighth'.split(' ');
const NTH = `(${ORDINALS.join('|')})`;
const ROW = new RegExp(String.raw`\bthe ${NTH} one\b|^(?:the )?${NTH}\W*$|\bnumber (\d+)\b|^#?(\d+)\W*$`, 'i');
const ELLIPSIS = /^(?:(?:and|ok|now),? )*(?:(?:what|how) about |(?:the )?same for |I meant? )?[^\s?]+\W*$/i;
const MORE = /^(?:(?:show|list|give)(?: me)? )?(?:more|all(?: of them)?|them all|the rest)\W*$/i;

export const wantsMore = (question: string): boolean => MORE.test(question);

/** The file or symbol of each row that a reply lists. */
const rowsOf = (reply: string) =>
  [...reply.matchAll(/^(?:-|\d+\.) .*/gm)].map(([row]) => (/`[^`\s]+:\d+`/.exec(row) ?? /`[^`\s]+`/.exec(row))?.[0]);

/** The question with "the second one" replaced by that row of the reply before. */
export function withRowsNamed(question: string, earlier: readonly Exchange[]): string {
  const rows = earlier.map(({ answer }) => rowsOf(answer.explanation ?? '')).findLast((each) => each.length > 0);
  return question.replace(ROW, (words, ...groups: unknown[]) => {
    const nth = String(groups.find(Boolean)).toLowerCase();
    return rows?.[ORDINALS.includes(nth) ? ORDINALS.indexOf(nth) : Number(nth) - 1] ?? words;
  });
}

/** What was asked last, for a question that only names a new subject or wants more of the same. */
export function inheritedIntents(question: string, earlier: readonly Exchange[]): Intent[] {
  const leans = (text: string) =>
    text.length <= READ_CHARACTERS && (ELLIPSIS.test(text.replace(ROW, 'X')) || wantsMore(text));
  if (!leans(question)) return [];
  for (const { request } of earlier.toReversed()) {
    const text = request.question?.trim() ?? '';
    const intents = wantsMore(text) ? [] : intentsOf(text, spelledOut(namesIn(text)));
    if (intents.length > 0 || !leans(text)) return intents.filter((intent) => intent !== 'help' && intent !== 'why');
  }
  return [];
}
