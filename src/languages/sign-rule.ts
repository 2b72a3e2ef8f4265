/**
 * What a place in a file does that the graph has no edge for.
 *
 * - `launch`: starts a process. With the key `browser` it drives one, and with `built` it imports what a build may write.
 * - `lookup`: finds a member or a function by a computed name. With the key `self`, only one of its own object.
 * - `offer`: a framework runs the symbol here, or loads the file, for the tests that `ask` for its key. The key `all`
 *   stands for every test of the project, and `templates` for the templates that name the symbol.
 * - `variant`: limits the offer or the ask of its symbol to the variants in its strings, such as profiles.
 * - `makes`: a framework makes objects of the types that are defined here, or that annotations here name.
 * - `hooks`: the outside base of this class calls only the members that the key matches.
 * - `wraps`: this decorator puts something in the function's place, and registers it nowhere.
 * - `wrapper`: an inner function that a decorator puts in the place of what it decorates.
 * - `redirect`: answers with a redirect, which the framework's test client follows unasked.
 * - `program`: code that runs only when its file is started as a program, if at all.
 * - `attaches`: a top-level statement that puts what it names on the function or class that it starts with, or
 *   with the key `mount` on an application. With `table` it makes a plain list or map, or fills a variable.
 * - `step`: defines the step of a scenario that its string describes.
 * - `example`: documentation that is run as a test, if it has no key or some file asks for that.
 * - `tests`: the tests in this source file are run.
 */
export type SignKind =
  | 'launch'
  | 'lookup'
  | 'offer'
  | 'ask'
  | 'variant'
  | 'makes'
  | 'hooks'
  | 'wraps'
  | 'wrapper'
  | 'redirect'
  | 'program'
  | 'attaches'
  | 'step'
  | 'example'
  | 'tests';

/** Finds one kind of sign: by a query, by a pattern in the text, or else as the whole file. */
export interface SignRule {
  kind: SignKind;
  key?: string;
  /** The file's text must match it. */
  hint?: RegExp;
  /** With this, the rule is for the files of any type that match it, and not for those of its language. */
  path?: RegExp;
  /** Captures the place as `@it`, and may capture as `@text` the part whose strings matter. */
  query?: string;
  pattern?: RegExp;
  /** A place whose text matches is none. */
  except?: RegExp;
}

/** A predicate of a query. */
export const matching = (capture: string, { source }: RegExp): string =>
  `(#match? @${capture} ${JSON.stringify(source)})`;

/** A query for the nodes of these types whose text matches. */
export const nodes = (types: string, text: RegExp): string =>
  `([${types.replace(/\w+/g, '($&)')}] @it ${matching('it', text)})`;

/** A query for the nodes of this type whose `field` is wholly matched by `text`. */
export const withField = (type: string, field: string, text: RegExp): string =>
  `(${type} ${field}: (_) @_f ${matching('_f', new RegExp(`^(?:${text.source})$`))}) @it`;

/** Tests start these to set the scene, and they run none of the repository's code. */
const TOOLS = `git hg svn openssl tar zip unzip gzip cp mv rm ls ln mkdir mkfifo chmod touch which echo cat diff cmp grep
  sed sleep uname ps kill true false`;
const STARTS_TOOL = new RegExp(`^[^(]*\\(\\s*\\[?\\s*["'\`](?:${TOOLS.split(/\s+/).join('|')})["'\` ]`);

export const launches = (hint: RegExp, type: string, field: string, text: RegExp): SignRule => ({
  kind: 'launch',
  hint,
  query: withField(type, field, text),
  except: STARTS_TOOL,
});
