const GENERIC_SIGNATURE = /^[ \t]+<\s*(?:const )?[A-Z]\w*(?: extends |,| =|>\()/gm;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|$)/;
const ENDS_A_TYPE = /(?:[\w\]})'"`]|(?<!=)>)\s*$/;

function codeBefore(text: string, offset: number): string {
  for (let end = offset - 1; end > 0;) {
    const start = text.lastIndexOf('\n', end - 1) + 1;
    const line = text.slice(start, end);
    if (!COMMENT_LINE.test(line)) return line;
    end = start - 1;
  }
  return '';
}

/**
 * With no semicolons, the grammar reads the `<T>` of a call signature as arguments of the type on the line above, and
 * can lose the rest of the file. This puts the semicolon in.
 */
export const separateSignatures = (text: string): string =>
  text.replace(GENERIC_SIGNATURE, (found, offset: number) =>
    ENDS_A_TYPE.test(codeBefore(text, offset)) ? `;${found}` : found,
  );
