import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';

/** Puts a statement on a line of its own above the first line that matches. All lines below it move. */
export function insertAbove(file, matches, statement) {
  const lines = readFileSync(file, 'utf8').split('\n');
  const at = lines.findIndex(matches);
  if (at < 0) throw new Error(`${file} has no line to edit.`);
  writeFileSync(file, lines.toSpliced(at, 0, /^\s*/.exec(lines[at])[0] + statement).join('\n'));
}

/** The two kinds of update: one that no other file can see, and one that changes what the file offers. */
export const EDITS = {
  'update, body edited': (file, { body, call }) => insertAbove(file, (line) => line.includes(body), call),
  'update, function added': (file, { addition }, round) => appendFileSync(file, addition(round)),
};
