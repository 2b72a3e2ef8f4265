// What a file names outside its code: in strings, in a template, or in source that is not parsed.
import { at } from '../model/sure.ts';
import { topic } from '../model/topics.ts';
import { isTemplate } from './file-kinds.ts';
import { conventionsOf, isHosted } from './paths.ts';
import { looksUp } from './signs.ts';
import { COMPUTED, stringsIn } from './strings.ts';
import type { ParsedNode, SourceFile, Syntax, TopicReader } from './topic-reader.ts';

/** A text and the lines that hold it. Line 0 is anywhere in the file. */
export type Spelling = [text: string, ...lines: number[]];

export interface Spelled {
  /** What may be the name of a symbol. There `*` stands for a computed part, and a last `.` marks a template's variable. */
  words?: Spelling[];
  /** What may be a path or a glob. There `\0` stands for a computed part. */
  paths?: Spelling[];
}

export const SPELLED = topic<Spelled>('spelled');

const WORDS = /[\p{L}_$][\p{L}\d_$]*/gu;
const NAME = /^[\w\0]+$/;
/** Two words or more, such as `auth_flow`. A single word in a string is mostly just text. */
const DISTINCTIVE = /[a-z\d]_[a-zA-Z]|[a-z\d][A-Z]/;
const PATH = /^(?!\w+:\/\/)[\p{L}\d_.*\0@[{/~][\p{L}\d_.*?\0@[\]{},/\\:+ -]*$/u;
const HAS_PLACE = /[/\\]|\.[\w{*]/;
const PLACEHOLDER = /[$#]?\{[^{},]*\}|%(?:\(\w+\))?[sdv]|\$\w+/g;
/** The parts of a template that are code: `{{ }}`, `{% %}`, `<% %>`, `${ }`, `*{ }` and directives in attributes. */
const TEMPLATE_CODE =
  /\{\{[^]{0,2000}?\}\}|[{<]%[^]{0,2000}?%[}>]|[$*#]\{[^}]{0,500}\}|(?<=\s(?:th:|v-|\*ng|[[(])[\w.-]+[\])]?=")[^"]*|@\w[\w.]+/g;
/** The `user` of `user.name`, in a template with `{% %}` tags. It is a key of the context, and so no method. */
const VARIABLE = /(?<![\w$]|\.\s*|\bby\s+)[a-z_]\w*\.(?=\w)/g;
const SCRIPT = /<script\s[^>]{0,200}?\bsrc=["']([^"'?]+)/g;
const QUOTED = /(["'])([^"'\n]{3,200})\1/g;
const OPENS_FILES = /glob\(|listdir|read_?dir|iterdir|walk(?:dir)?\(|\bopen\(|read_?(?:file|text)/i;
const LONGEST_PATH = 200;

type Found = { words: Map<string, Set<number>>; paths: Map<string, Set<number>> };

function note(list: Found['words'], text: string, line: number): void {
  list.set(text, (list.get(text) ?? new Set<number>()).add(line));
}

function notePath({ paths }: Found, text: string, line: number): void {
  const path = text.replace(PLACEHOLDER, COMPUTED).replace(/\0+/g, COMPUTED);
  if (path.length <= LONGEST_PATH && PATH.test(path) && HAS_PLACE.test(path) && /[\p{L}\d]/u.test(path))
    note(paths, path, line);
}

function noteWords({ words }: Found, text: string, line: number): void {
  for (const word of new Set(text.match(WORDS))) note(words, word, line);
}

/** Text that is read as it stands: every word may be a name, and every quoted part a path. */
function noteCode(found: Found, code: string, line: number, wholly = false): void {
  noteWords(found, wholly ? code : code.replace(QUOTED, ''), line);
  for (const [, , quoted] of code.matchAll(QUOTED)) if (quoted) notePath(found, quoted, line);
}

function noteTemplate(found: Found, text: string): void {
  const hasTags = text.includes('{%');
  for (const [code] of text.matchAll(TEMPLATE_CODE)) {
    if (!hasTags || !code.startsWith('{')) {
      noteCode(found, code, 0);
      continue;
    }
    for (const [, , quoted] of code.matchAll(QUOTED)) if (quoted) notePath(found, quoted, 0);
    const bare = code.replace(QUOTED, '');
    for (const [variable] of bare.matchAll(VARIABLE)) note(found.words, variable, 0);
    noteWords(found, bare.replace(VARIABLE, '.'), 0);
  }
}

function noteStrings(found: Found, file: SourceFile, syntax: Syntax): void {
  const listed = new Set(syntax.facts.listed);
  const anyWord = looksUp(file);
  // There a single word may be a folder, or a file with no ending.
  const opensFiles = OPENS_FILES.test(file.text);
  for (const { text, node } of stringsIn(syntax, syntax.root)) {
    // A string that is a statement of its own is documentation.
    if (node.parent?.type === 'expression_statement' || node.type === 'regex' || listed.has(text)) continue;
    const line = file.lineAt(node.start);
    const name = text.length <= LONGEST_PATH ? text.replace(PLACEHOLDER, COMPUTED) : '';
    if (NAME.test(name)) {
      const counts = name.includes(COMPUTED) ? anyWord && /[a-z]{2}/i.test(name) : anyWord || DISTINCTIVE.test(name);
      if (counts) note(found.words, name.replace(/\0+/g, '*'), line);
      if (opensFiles && !name.includes(COMPUTED) && /arg|^binary/.test(node.parent?.type ?? ''))
        note(found.paths, name, line);
      continue;
    }
    notePath(found, text, line);
    // A template, or code that a generator writes.
    for (const [code] of text.matchAll(/\{%[^%]{0,500}%\}|\{\{[^{}]{0,500}\}\}/g)) noteCode(found, code, line);
    for (const [called] of text.matchAll(/(?<![\w])[A-Za-z_]\w*(?=\()/g))
      if (DISTINCTIVE.test(called)) note(found.words, called, line);
  }
}

const hasError = (node: ParsedNode): boolean => node.type === 'ERROR' || node.children.some(hasError);

export const spelledReader: TopicReader<Spelled> = {
  topic: SPELLED,
  read(file) {
    const { syntax, status, text, language } = file;
    const found: Found = { words: new Map(), paths: new Map() };
    if (syntax) noteStrings(found, file, syntax);
    // Where a tree is incomplete with no error in it, a part was too deep to read.
    const unread = syntax
      ? status === 'partial' && !hasError(syntax.root)
      : status === 'failed' || status === 'too_large';
    if (unread || (status === 'unsupported' && isHosted(language))) noteCode(found, text, 0, true);
    else if (status === 'unsupported') for (const word of text.split(/[\s"'=;()]+/)) notePath(found, word, 0);
    else if (isTemplate(file.path)) noteTemplate(found, text);
    if (isTemplate(file.path)) for (const script of text.matchAll(SCRIPT)) notePath(found, at(script, 1), 0);
    for (const { 1: list = '', index } of conventionsOf(file).embeds?.[Symbol.matchAll](text) ?? []) {
      // What is embedded goes into the variable on the next line. A folder stands for all below it.
      for (const path of list.match(/[^\s"`]+/g) ?? [])
        note(found.paths, `./${path.replace(/^all:/, '')}`, file.lineAt(index) + 1);
    }
    const lists = Object.entries(found).filter(([, list]) => list.size > 0);
    if (lists.length === 0) return undefined;
    return Object.fromEntries(
      lists.map(([name, list]) => [name, [...list].map(([one, lines]): Spelling => [one, ...lines])]),
    );
  },
};
