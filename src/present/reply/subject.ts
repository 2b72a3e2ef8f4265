import type { ChangeRequest, Choice, GraphAnswer, Subject, Supposition } from '../../model/impact.ts';
import { symbolId } from '../../model/symbol-id.ts';
import { inlineCode as code } from '../escape.ts';
import { inline, listing, numbered, section } from '../wording.ts';

const DOING: Record<Supposition['edit'], (targets: string) => string> = {
  delete: (targets) => `deleting ${targets}`,
  rename: (targets) => `renaming ${targets}`,
  add_parameter: (targets) => `adding a required parameter to ${targets}`,
  make_async: (targets) => `making ${targets} async`,
};

/** The files and symbols of which an edit can be supposed. A real diff has none: it is an edit already. */
export function targetsOf({ files = [], symbols = [], suppose = [], diff, base, head }: ChangeRequest): string[] {
  return (diff ?? base ?? head) ? [] : [...new Set([...symbols, ...files, ...suppose.map(({ target }) => target)])];
}

/** What a change is called in a conversation. */
export function subjectOf(change: ChangeRequest, { changed }: Pick<GraphAnswer, 'changed'>): Subject {
  const { files = [], symbols = [], suppose = [], diff, base, head } = change;
  const ids = changed.map(({ path, symbol }) => symbolId(path, symbol));
  /** A request may give a bare name. */
  const inFull = (name: string) => ids.find((id) => id.endsWith(`#${name}`)) ?? name;
  const paths = [...new Set(changed.map(({ path }) => path))];
  const edits = [...Map.groupBy(suppose, ({ edit }) => edit)].map(([edit, all]) =>
    DOING[edit](inline(all, ({ target, to }) => code(inFull(target)) + (to ? ` to ${code(to)}` : ''))),
  );
  const parts = [
    diff && `the diff${paths.length > 0 ? ` of ${inline(paths, code, 2)}` : ''}`,
    (base ?? head) && `${head ? code(head) : 'the working tree'}${base ? ` against ${code(base)}` : ''}`,
    ...edits,
    inline([...symbols.map(inFull), ...files], code, 4),
  ];
  return { label: parts.filter(Boolean).join(', and '), targets: targetsOf(change).map(inFull) };
}

export const aboutLine = ({ label }: Subject): string => `About ${label}.`;
export const stillLine = ({ label }: Subject): string => `The subject is still ${label}.`;

interface Doubt {
  words: string;
  choices: readonly Choice[];
  lines: readonly { file: string; line: number; text: string }[];
}

/** The question back, for words that may be a new topic. */
export function askBack({ words, choices, lines }: Doubt, kept?: Subject): string {
  const rows = lines.map(({ file, line, text }) => `${code(`${file}:${line}`)}: ${code(text.slice(0, 120))}`);
  const pick =
    choices.length === 1 ? 'Reply "yes", or' : choices.length > 1 ? 'Reply with its number, or' : 'To ask about code,';
  return [
    choices.length > 0
      ? section(`Which code do you mean by ${code(words)}?`, numbered(choices.map(({ name }) => code(name))))
      : `No file or symbol matches ${code(words)}.`,
    ...(rows.length > 0 ? [listing('These lines match', rows)] : []),
    `${pick} write its name in backticks.${kept ? ` ${stillLine(kept)} Reply "no" to ask about that.` : ''}`,
  ].join('\n\n');
}
