export const hasFileHeader = (text: string): boolean => /^diff --git |^--- .*\r?\n\+\+\+ .*\r?\n@@ /m.test(text);

const FILE_LINE =
  /^(diff --git |index [\da-f]+\.\.|(old|new|new file|deleted file) mode |(dis)?similarity index |(rename|copy) (from|to) |Binary files )/;
const inDiff = (line: string) => /^([-+ \\]|@@|$)/.test(line) || FILE_LINE.test(line);

/** Parts a text into a diff, or a hunk of one, and the words before and after it. */
export function splitPasted(text: string): { words: string; diff?: string } {
  const lines = text.split(/\r?\n/);
  let first = lines.findIndex(
    (line, at) =>
      /^(diff --git |@@( -\d|\s*$))/.test(line) || (line.startsWith('--- ') && lines[at + 1]?.startsWith('+++ ')),
  );
  if (first < 0) {
    // With no header at all, only a removed line above an added one tells a hunk from a list.
    first = lines.findIndex((line, at) => line.startsWith('-') && lines[at + 1]?.startsWith('+'));
    if (first < 0) return { words: text.trim() };
    while (first > 0 && /^[-+ ]/.test(lines[first - 1] ?? '')) first--;
  }
  const last = lines.findLastIndex((line) => /^[-+\\]/.test(line) || FILE_LINE.test(line));
  const after = lines.findIndex((line, at) => at > last && at > first && !inDiff(line));
  const end = after < 0 ? lines.length : after;
  const words = [...lines.slice(0, first), ...lines.slice(end)].filter((line) => !line.startsWith('```'));
  return { words: words.join('\n').trim(), diff: lines.slice(first, end).join('\n').replace(/\n*$/, '\n') };
}
