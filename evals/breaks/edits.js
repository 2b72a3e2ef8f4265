// Each edit takes a file's lines and a symbol, and gives new lines, or nothing if it does not apply. None moves a
// line, so that positions can be compared.

function nameAt(lines, { name, line }) {
  const word = name.slice(name.lastIndexOf('.') + 1);
  const match =
    /^[\w$]+$/.test(word) && new RegExp(`(?<![\\w$.])${word.replaceAll('$', '\\$')}(?![\\w$])`).exec(lines[line - 1]);
  return match ? match.index + word.length : undefined;
}

function remove(lines, { line, endLine }) {
  return lines.map((text, at) => (at + 1 >= line && at + 1 <= endLine ? '' : text));
}

function rename(lines, symbol) {
  const end = nameAt(lines, symbol);
  const text = lines[symbol.line - 1];
  return end === undefined ? undefined : lines.with(symbol.line - 1, `${text.slice(0, end)}Anew${text.slice(end)}`);
}

/** Appends a parameter to a list on one line that has only required ones. */
function require(lines, symbol) {
  const end = nameAt(lines, symbol);
  const text = lines[symbol.line - 1];
  const list = end && /^(?: = (?:async )?)?(?:<[^()]*>)?\(([^()?=.]*)\)/.exec(text.slice(end));
  if (!list) return undefined;
  const close = end + list[0].length - 1;
  return lines.with(symbol.line - 1, `${text.slice(0, close)}${list[1] ? ', ' : ''}extra: symbol${text.slice(close)}`);
}

export const EDITS = { remove, rename, require };
