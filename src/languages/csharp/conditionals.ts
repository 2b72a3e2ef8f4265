const DIRECTIVE = /^[ \t\uFEFF]*#[ \t]*(if|elif|else|endif)\b/;

const NO_EFFECT = /^[ \t]*#[ \t]*(pragma|nullable|region|endregion)\b.*/gm;

const codeOf = (lines: string[]) =>
  lines
    .join('\n')
    .replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'|\/\/.*|^\s*#.*/gm, '')
    .trim();

/** Whether the lines are whole statements or members, so that they can follow those of another branch. */
function standsAlone(lines: string[]): boolean {
  const code = codeOf(lines);
  const balanced = code.split(/[{(]/).length === code.split(/[})]/).length;
  return balanced && /^$|^(?!=>|else\b|where\b|[.,:{])[^]+[;}]$/.test(code);
}

/** The lines that the parser reads, and the text that it does not. */
function split(text: string): { lines: string[]; unread: string[] } {
  const lines = text.split('\n');
  const unread: string[] = [];
  const blank = (from: number, to: number) => {
    unread.push(...lines.slice(from, to));
    lines.fill('', from, to);
  };
  const open: number[][] = [];
  for (const [at, line] of lines.entries()) {
    const word = DIRECTIVE.exec(line)?.[1];
    if (!word) continue;
    blank(at, at + 1);
    if (word === 'if') open.push([at]);
    else open.at(-1)?.push(at);
    const bounds = word === 'endif' ? (open.pop() ?? []) : [];
    const [start = 0, second] = bounds;
    if (second === undefined || second === at) continue;
    const afterStatement = /(^|[;{}\]])$/.test(codeOf(lines.slice(Math.max(start - 40, 0), start)));
    const branches = bounds.slice(1).map((end, index) => lines.slice(bounds[index], end));
    if (!afterStatement || !branches.every(standsAlone)) blank(second, at);
  }
  return { lines, unread };
}

const hasConditionals = (text: string) => /#[ \t]*if\b/.test(text);

/**
 * `#if` may cut a declaration anywhere, which no grammar can follow. The directives go. All the branches stay where
 * they can be read in a row, and otherwise only the first.
 */
export const withoutDirectives = (text: string): string =>
  (hasConditionals(text) ? split(text).lines.join('\n') : text).replace(NO_EFFECT, '');

export const conditionalsOf = (text: string): string =>
  hasConditionals(text) ? split(text).unread.join('').replace(/\s+/g, '') : '';
