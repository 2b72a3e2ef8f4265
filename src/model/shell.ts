/** A word that stays one word, and only text, when it is pasted into a shell. */
export const quoted = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

export const shellLine = (words: readonly string[]): string => words.map(quoted).join(' ');

/** A command with the folder that it runs in, which is `.` for the current one. */
export const shellLineIn = ({ folder, argv }: { folder: string; argv: readonly string[] }): string =>
  (folder === '.' ? '' : `cd ${quoted(folder.replace(/^-/, './-'))} && `) + shellLine(argv);
