import { directivesIn } from './directives.ts';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const [SLASHES, HASH] = [String.raw`(?<!:)//.*|/\*[^]*?\*/`, String.raw`(?<=^|\s)#(?![\[{]).*`];
const MARKUP = String.raw`<!--[^]*?-->|\{#[^]*?#\}|\{% comment %\}[^]*?\{% endcomment %\}|<%(?:#|--)[^]*?%>`;
/** A string that is a statement of its own documents the code. */
const DOCSTRING = String.raw`^[ \t]*r?(?:"""(?:(?!""")[^])*"""|'''(?:(?!''')[^])*''')(?=[ \t]*$(?!\s*[),]))`;
const LONG_STRING = String.raw`"""[^]*?"""|'''[^]*?'''`;

const style = (comment: string, kept = STRING) => new RegExp(`(${comment})|${kept}`, 'gm');
const STYLES: [paths: RegExp, style: RegExp][] = [
  [/\.pyi?$/, style(`${DOCSTRING}|#.*`, `${LONG_STRING}|${STRING}`)],
  [
    /\.(?:[cm]?[jt]sx?|go|java|kts?|scala|groovy|gradle|cs|rs|swift|dart|proto|s?css|less|jsonc|json5)$/,
    style(SLASHES),
  ],
  [/\.(?:c|cc|cpp|cxx|h|hh|hpp)$/, style(SLASHES)],
  [/\.(?:php|tf|hcl)$/, style(`${SLASHES}|${HASH}`)],
  [/\.(?:vue|svelte|astro)$/, style(`${MARKUP}|${SLASHES}`)],
  [/\.(?:html?|xml|svg|mdx?|j2|jinja2?|twig|erb|jsp|\w+proj)$/, style(MARKUP, '(?!)')],
  [/\.(?:sql|lua|hs)$/, style(String.raw`--.*|/\*[^]*?\*/`)],
  [/\.(?:json|txt|rst|csv)$/, style('(?!)', '(?!)')],
];
const OTHERWISE = style(HASH);

/** A file of any type with its comments blanked out. Lines keep their numbers, and directives stay. */
export function withoutComments(path: string, text: string): string {
  const pattern = STYLES.find(([paths]) => paths.test(path))?.[1] ?? OTHERWISE;
  return text.replace(pattern, (whole, comment?: string) =>
    comment === undefined || (!comment.includes('\n') && directivesIn(comment)) ? whole : comment.replaceAll(/.+/g, ''),
  );
}

/** The contents of the quoted strings on a line. */
export const stringsIn = (line: string): string[] =>
  Array.from(line.matchAll(/(["'`])((?:(?!\1)[^\\]|\\.)*)\1/g), ([, , inner = '']) => inner);
