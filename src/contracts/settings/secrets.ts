import { isProse } from '../../languages/file-kinds.ts';
import { languageOf } from '../../languages/paths.ts';
import { isDotenv } from './kind.ts';

const SECRET = String.raw`[\w.-]{0,60}(?:passw|pwd|secret|token|credential|[_.-]pass\b|(?:api|private|access|[_.-])key|dsn)[\w.-]{0,60}`;
/** In each, group 1 stays and the rest is a value. */
const DOTENV =
  /^([ \t\uFEFF]*(?:#[ \t]*)?(?:export[ \t]+)?[A-Z_][A-Z\d_]*[ \t]*=|(?=[^#\s]))(?:"(?:[^"\\]|\\[^])*"|'[^']*')?.*/gm;
const NAMED = [
  new RegExp(String.raw`(\bname: *["']?${SECRET}["']?\s+value: *).+`, 'gi'),
  new RegExp(
    String.raw`((?<![\w.-])${SECRET}["']?[ \t]*[=:][ \t]*)(?![ \t]*["']?(?:\$\{|[{[?]|$))(?:[|>][-+]?(?:\n[ \t]+[^\s:]+(?: [^\s:]+)*$)+|.+)`,
    'gim',
  ),
  /(:\/\/[^\s/:@]{0,200}:)[^\s/@$]{1,200}(?=@)/g,
];
const SECRET_DATA = /^((?:stringData|data):)(?:\n +.*)+/gm;

const hidden = (whole: string, kept: string) =>
  `${kept}***${'\n'.repeat(whole.slice(kept.length).split('\n').length - 1)}`;

/**
 * A file's text, or some of its lines, with `***` for each value that may be a secret: all in a `.env` file or a
 * Kubernetes Secret, and in other configuration those whose name says so. Lines keep their numbers.
 */
export function withoutValues(path: string, text: string): string {
  if (isDotenv(path)) return text.replace(DOTENV, hidden);
  if ((languageOf(path) && !path.endsWith('.sh')) || (isProse(path) && !/\.ya?ml$/.test(path))) return text;
  const plain = /^kind: *Secret\b/m.test(text)
    ? text.replace(SECRET_DATA, (block) => block.replace(/^( +(?:[\w.-]+: *)?).+/gm, '$1***'))
    : text;
  return NAMED.reduce((masked, pattern) => masked.replace(pattern, hidden), plain);
}

/** The same for each hunk of a unified diff. */
export function diffWithoutValues(diff: string): string {
  let path = '';
  return diff.replace(
    /^--- (.*)\n\+\+\+ (.*)|^@@.*(?:\n(?!--- .*\n\+\+\+ )[ +\\-].*)*/gm,
    (part, old?: string, fresh?: string) => {
      if (old !== undefined && fresh !== undefined) {
        path = (fresh.startsWith('/dev/null') ? old : fresh).replace(/^"?[ab]\/|"?(\t.*|\r)?$/g, '');
        return part;
      }
      // Git repeats a line from above the hunk in its head.
      const [head = '', ...rows] = part.split('\n');
      const [, range = head, context = ''] = /^(@@.*?@@ ?)(.*)/.exec(head) ?? [];
      const masked = withoutValues(path, rows.map((row) => row.slice(1)).join('\n')).split('\n');
      return [range + withoutValues(path, context), ...rows.map((row, at) => row.charAt(0) + masked[at])].join('\n');
    },
  );
}
