import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';

/** The two kinds of update: one that no other file can see, and one that changes what the file offers. */
export const EDITS = {
  'update, body edited'(file, { body }) {
    const text = readFileSync(file, 'utf8');
    if (!text.includes(body)) throw new Error(`${file} has no line "${body}".`);
    writeFileSync(file, text.replace(body, `${body} + 0`));
  },
  'update, function added': (file, { addition }, round) => appendFileSync(file, addition(round)),
};
