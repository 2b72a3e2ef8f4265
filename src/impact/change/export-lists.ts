/** `export { a, b as c }` with no `from`, `export default a`, and Python's `__all__`. */
const LISTS =
  /^[ \t]*(?:export (?:type )?\{([^{}]*)\}(?!\s*from\b)|export (?:default|=) ([\w$]+);?[ \t]*$|__all__[^=\n]*=\s*[[(]([^[\]()]*))/dgm;
const ENTRY = /(?:^|,)(?:\s|(?:\/\/|#).*\n|type\s)*['"]?([\p{L}\d_$]+)/dgu;

/** The 1-based lines at which a file offers each of its own names in a list. Such a line is no use in the graph. */
export function exportListsIn(lines: readonly string[]): Map<string, number> {
  const text = lines.join('\n');
  const listed = new Map<string, number>();
  let [line, counted] = [1, 0];
  for (const list of text.matchAll(LISTS)) {
    const [start = 0, end = 0] = list.indices?.slice(1).find(Boolean) ?? [];
    for (const entry of text.slice(start, end).matchAll(ENTRY)) {
      for (const at = start + (entry.indices?.[1]?.[0] ?? 0); counted < at; counted += 1)
        line += Number(text[counted] === '\n');
      listed.set(entry[1] ?? '', line);
    }
  }
  return listed;
}
