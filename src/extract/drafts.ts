// A file while it is being read: its tree, the notes on the tree, and the drafts of its facts. Each refers to the others.
import type { Language } from '../languages/language.ts';
import type { DefinitionId, DefinitionKind, Expression, ExpressionId, NameSpace } from '../model/facts.ts';
import type { Relation, SymbolMark, TestCase } from '../model/graph.ts';

/** A node copied out of WebAssembly memory, so that reading it again costs nothing. Comments are left out. */
export interface SyntaxNode {
  type: string;
  named: boolean;
  field: string | null;
  start: number;
  end: number;
  parent: SyntaxNode | undefined;
  children: SyntaxNode[];
  notes: Notes | undefined;
  /** Set on a node that a language has made, where the source does not spell it. */
  text?: string | undefined;
}

/** The parts of one pattern's match. */
export interface Match {
  readonly settings: Record<string, string>;
  get(capture: string): SyntaxNode | undefined;
  all(capture: string): SyntaxNode[];
}

/** A capture such as `@define.class`, split at its first dot, with the match that it came from. */
export interface Role {
  group: string;
  kind: string;
  match: Match;
}

/** What the query, and then the walk, have found out about one node. */
export class Notes {
  /** How to read it as an expression, and as the target of a binding. The first match wins. */
  expression: Role | undefined;
  pattern: Role | undefined;
  /** What to do on reaching it: define, import, assign and so on. */
  actions: Role[] | undefined;
  flags = 0;
  marks = 0;
  symbolMarks: SymbolMark[] | undefined;
  relation: Relation | undefined;
  /** The call whose callee it is. */
  call: SyntaxNode | undefined;
  scope: Scope | undefined;
  /** The function, type or object that it defines. */
  draft: Draft | undefined;
  /** The symbol to which the uses inside it belong. */
  user: string | undefined;
  expected: Term | undefined;
  lowered = -1;
}

/** The tables of a file's facts. Only what is asked for is entered, so unused locals cost nothing. */
export interface Tables {
  add(expression: Expression): ExpressionId;
  of(node: SyntaxNode | undefined): ExpressionId;
  idOf(draft: Draft): DefinitionId;
  calleeOf(call: SyntaxNode): ExpressionId;
  /** A name as it is seen from a place in the text. */
  name(name: string, node: SyntaxNode, scope: Scope, space?: NameSpace): ExpressionId;
}

/** An expression that is entered later, when every scope is known. */
export type Term = (tables: Tables) => ExpressionId;

export const termOf =
  (node: SyntaxNode | undefined): Term =>
  (tables) =>
    tables.of(node);
export const memberTerm =
  (object: Term, name: string): Term =>
  (tables) =>
    tables.add(['member', object(tables), name]);
export const wrapTerm =
  (op: 'instance' | 'each' | 'key' | 'list', inner: Term): Term =>
  (tables) =>
    tables.add([op, inner(tables)]);
export const draftTerm =
  (op: 'definition' | 'this' | 'self' | 'result', draft: Draft): Term =>
  (tables) =>
    tables.add([op, tables.idOf(draft)]);

/** A definition while its file is being read. */
export class Draft {
  kind: DefinitionKind;
  name: string;
  node: SyntaxNode;
  parent: Draft | undefined;
  flags = 0;
  /** The name that the graph shows, where it differs from the one that is looked up. */
  label: string | undefined;
  symbol: string | undefined;
  nameNode: SyntaxNode | undefined;
  body: SyntaxNode | undefined;
  /** The nodes of its text, with decorators and modifiers. */
  extent: SyntaxNode[];
  typeNode: SyntaxNode | undefined;
  type: Term | undefined;
  owner: Term | undefined;
  expected: Term | undefined;
  /** For a function, the type of the declaration that holds it. Callers see only that. */
  declared: SyntaxNode | undefined;
  decorated: Term | undefined;
  values: Term[] = [];
  /** Types that a check such as `instanceof` shows it may have. */
  narrowed: Term[] | undefined;
  /** The parameters of a test that are given values, and so are no fixtures. */
  given: string[] | undefined;
  bases: Term[] | undefined;
  opens: Term[] | undefined;
  members: Draft[] | undefined;
  parameters: Draft[] | undefined;
  typeParameters: Draft[] | undefined;
  /** A variable is visible from this offset, and sure to have been assigned up to the end of its branch. */
  visibleFrom = 0;
  sureUntil = Infinity;
  inBlock = false;
  /** A separate statement exports it. */
  reExported = false;
  id = -1;

  constructor(kind: DefinitionKind, name: string, node: SyntaxNode, parent: Draft | undefined) {
    this.kind = kind;
    this.name = name;
    this.node = node;
    this.parent = parent;
    this.extent = [node];
  }
}

export interface Scope {
  parent: Scope | undefined;
  /** The definition whose body this is, or for a block the nearest one. */
  draft: Draft;
  block: boolean;
  names: Map<string, Draft[]> | undefined;
  /** Names that an assignment here does not make local. */
  outerNames?: Set<string>;
}

export interface DraftReference {
  node: SyntaxNode;
  relation: Relation;
  /** Absent where the node itself is the expression. */
  term?: Term;
  /** The name that a `term` ends in, where it is written in the text. */
  word?: string;
  call?: SyntaxNode | undefined;
  quiet?: boolean;
}

export interface DraftImport {
  module: Term | undefined;
  node: SyntaxNode;
  names: { name: string; node: SyntaxNode; term: Term }[];
  /** The module and the names as they are written, for outlines. */
  source: string;
  locals: { name: string; local: string }[];
  flags: number;
  deferred: boolean;
}

/** One file while it is being read. */
export interface Extraction {
  language: Language;
  module: Draft;
  /** In the order of the text. */
  drafts: Draft[];
  references: DraftReference[];
  imports: Map<SyntaxNode, DraftImport>;
  testCases: TestCase[];
  /** Work that needs every scope to be complete. */
  afterwards: (() => void)[];
  /** The text that was rewritten or left out before parsing, without its layout. */
  markup?: string | undefined;
  package?: string;
  listed?: string[];
  /** The names in its lists of exports. */
  offered: SyntaxNode[];
  textOf(node: SyntaxNode): string;
  lineAt: (offset: number) => number;
}

const SPELLINGS: Record<string, string> = {};
const QUOTED = /^(["'`])(.*)\1$|^<(.*\w.*)>$|^:([^:].*)$/s;

/**
 * The text of a capture without its quotes, or else the setting of the same name. In `spell.CAPTURE`, `%` is that text,
 * and `^` the same with a capital. `drop` is a start to leave out.
 */
export function wordOf(extraction: Extraction, match: Match, capture: string): string | undefined {
  const node = match.get(capture);
  if (!node) return match.settings[capture];
  const text = extraction.textOf(node);
  // Most words start with a letter, which spares the search.
  const quoted = text.charCodeAt(0) < 65 || text.startsWith('`') ? QUOTED.exec(text) : null;
  const word = quoted ? (quoted[2] ?? quoted[3] ?? quoted[4] ?? '') : text;
  const { settings } = match;
  if (settings.drop !== undefined && word.startsWith(settings.drop)) return word.slice(settings.drop.length);
  const spelling = settings[(SPELLINGS[capture] ??= `spell.${capture}`)];
  return (
    spelling?.replace(/[%^]/, (mark) => (mark === '%' ? word : word.charAt(0).toUpperCase() + word.slice(1))) ?? word
  );
}

/** The names in `a.b`, `a::b` or `a\b`. The first is empty if the path starts at the global namespace. */
export const segmentsOf = (path: string): string[] => path.split(/\s*(?:::|[.\\])\s*/);
