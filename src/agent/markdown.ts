const longestTicks = (text: string) => Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));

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

/** A bulleted list that says how many rows it leaves out. */
export function bullets(rows: readonly string[], total = rows.length): string {
  return [...rows, ...(total > rows.length ? [`… and ${total - rows.length} more`] : [])]
    .map((row) => `- ${row}`)
    .join('\n');
}

export const numbered = (rows: readonly string[]): string => rows.map((row, at) => `${at + 1}. ${row}`).join('\n');
