/** Line breaks, controls, and the marks that reorder text on screen. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]+/gu;
const LONGEST = 400;

function oneLine(text: string): string {
  const line = text.replace(UNPRINTABLE, ' ').trim();
  return line.length > LONGEST ? `${line.slice(0, LONGEST).toWellFormed()}…` : line;
}

const longestTicks = (text: string) => (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Text as a code span, in which nothing is a mention, a link or markup. */
export function inlineCode(text: string): string {
  // A comment marker could pass for the one that finds this answer among a pull request's comments.
  const line = oneLine(text).replaceAll('<!--', '<! --') || ' ';
  const longest = longestTicks(line);
  const [fence, pad] = ['`'.repeat(longest + 1), longest > 0 ? ' ' : ''];
  return fence + pad + line + pad + fence;
}

/** A word that Markdown and forges leave alone: no `@`, `#`, `/`, `_`, dot or colon inside. */
const PLAIN = /^(?:[\p{L}\p{M}\d→…]+(?:['’,-][\p{L}\p{M}\d]+)*%?|\d+\.\d+%?|)$/u;
/** Forges link these, and so notify the people there. */
const REFERENCE = /^(?:gh-\d+|(?=.*\d)[\da-f]{7,40})$/i;

/**
 * A sentence that may hold repository text. Plain words stay, and every other word becomes a code span, as do `names`
 * and what is already between backticks.
 */
export function proseNaming(names: readonly string[], text: string): string {
  return oneLine(text)
    .split(/ +/)
    .map((word) => {
      const [, open = '', core = '', close = ''] = /^([("“]*)(.*?)([)"”.,;:]*)$/su.exec(word) ?? [];
      if (PLAIN.test(core) && !REFERENCE.test(core) && !names.includes(core)) return word;
      return open + inlineCode(/^`([^`]+)`$/.exec(core)?.[1] ?? core) + close;
    })
    .join(' ');
}

export const prose = (text: string): string => proseNaming([], text);

export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestTicks(text) + 1));
  return `${fence}\n${text}\n${fence}`;
}

/**
 * A model's Markdown with no image and no tag that loads anything: a URL could carry source away when the answer is
 * pasted. It does not try to skip code, since renderers disagree on where code ends.
 */
export const withoutEmbeds = (markdown: string): string =>
  markdown.replaceAll(
    /!(?=\[)|<(?=(img|picture|source|video|audio|iframe|object|embed|script|style|link|svg|image)\b)/gi,
    '$&\u200b',
  );
