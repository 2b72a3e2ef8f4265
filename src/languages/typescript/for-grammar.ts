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
const separateSignatures = (text: string): string =>
  text.replace(GENERIC_SIGNATURE, (found, offset: number) =>
    ENDS_A_TYPE.test(codeBefore(text, offset)) ? `;${found}` : found,
  );

/** Words that the grammar does not know in these places: `export type * from`, and `in` or `out` before a type parameter. */
const TOO_NEW =
  /(?<=^export )type(?= \*)|\b(?:in out|in|out)(?= [A-Z]\w*(?: extends | =|[,>]))(?<=[<,]\s*(?:in out|in|out)|^\s*out)/gm;
/** It reads `f<typeof import('a')>()` as a comparison. */
const TYPE_OF_IMPORT = /<typeof import\((['"])[^'"\n]*\1\)>(?=\()/g;

/** Rewrites what the grammar would misread. */
export const forGrammar = (text: string): string =>
  separateSignatures(text).replace(TOO_NEW, '').replace(TYPE_OF_IMPORT, '');
