import type { SourceFile, Syntax } from '../../languages/topic-reader.ts';
import { derived } from '../../model/derived.ts';
import type { Spot } from '../contract.ts';
import { Call } from './calls.ts';
import { ASSIGNMENTS, bare, CALLS, CLASSES, fieldIn, type Node, partsOf, STRINGS, visit } from './nodes.ts';
import { expressionAround, stringOf } from './strings.ts';

export interface Assignment {
  node: Node;
  /** As it is written, without `self.` or `this.`. */
  name: string;
  value: Node;
}

const SELF = /^(self\.|this\.|cls\.|\$this->|self::|@)/;
/** In these, a node of the type `attribute` is an annotation. In Python it is a member. */
const HAS_ATTRIBUTES = new Set(['csharp', 'php']);

const LIST_OF = new Map(
  [STRINGS, CLASSES, CALLS, ASSIGNMENTS].flatMap((types, list) => [...types].map((type) => [type, list])),
);

/** The calls, strings and assignments of a parsed file, in one form for every language. */
export class Code {
  readonly file: SourceFile;
  readonly language: string;
  readonly root: Node;
  readonly strings: Node[] = [];
  readonly classes: Node[] = [];
  readonly #syntax: Syntax;
  readonly #callNodes: Node[] = [];
  readonly #assignmentNodes: Node[] = [];
  readonly #calls = new Map<Node, Call>();
  #byName?: Map<string, Call[]>;
  #assignments?: Map<string, Assignment[]>;

  constructor(file: SourceFile, syntax: Syntax) {
    this.file = file;
    this.language = file.language ?? '';
    this.root = syntax.root;
    this.#syntax = syntax;
    const lists = [this.strings, this.classes, this.#callNodes, this.#assignmentNodes];
    const hasAttributes = HAS_ATTRIBUTES.has(this.language);
    visit(syntax.root, (node) => {
      const list = LIST_OF.get(node.type);
      if (list !== undefined) lists[list]?.push(node);
      else if (hasAttributes && node.type === 'attribute') this.#callNodes.push(node);
    });
  }

  readonly textOf = (node: Node): string => this.#syntax.textOf(node);

  /** See `stringOf`. */
  string(node: Node | undefined): string | undefined {
    return node && stringOf(this, node);
  }

  /** Each string expression that has a literal part which fits `sign`. */
  stringsLike(sign: RegExp): { node: Node; text: string }[] {
    const literals = this.strings.filter((node) => sign.test(this.textOf(node)) && !isDocstring(node));
    const nodes = new Set(literals.map((node) => expressionAround(this, node)));
    return [...nodes].flatMap((node) => {
      const text = this.string(node);
      return text === undefined ? [] : { node, text };
    });
  }

  spot(node: Node): Spot {
    return { symbol: this.#syntax.symbolAt(node), line: this.file.lineAt(node.start) };
  }

  endLine(node: Node): number {
    return this.file.lineAt(node.end - 1);
  }

  callAt(node: Node | undefined): Call | undefined {
    if (!node || !(CALLS.has(node.type) || (node.type === 'attribute' && HAS_ATTRIBUTES.has(this.language))))
      return undefined;
    const call = this.#calls.get(node) ?? new Call(node, this.textOf);
    this.#calls.set(node, call);
    return call;
  }

  /** The calls whose name fits, in the order in which their names are written. */
  calls(name: RegExp): Call[] {
    this.#byName ??= Map.groupBy(
      this.#callNodes.flatMap((node) => this.callAt(node) ?? []),
      (call) => call.name,
    );
    const found: Call[] = [];
    for (const [word, calls] of this.#byName) if (name.test(word)) for (const call of calls) found.push(call);
    return found.sort((a, b) => a.nameNode.start - b.nameNode.start);
  }

  /** The call that takes this node as an argument, by position, by name or in an object literal. */
  callTaking(node: Node): Call | undefined {
    let outer = node.parent;
    while (outer && /argument|pair$|^(object|dictionary)$/.test(outer.type)) outer = outer.parent;
    return outer === node.parent ? undefined : this.callAt(outer);
  }

  /** The call that is made on this one's result: `b()` in `a().b()`. */
  next({ node }: Call): Call | undefined {
    return [node.parent, node.parent?.parent]
      .map((outer) => this.callAt(outer))
      .find((call) => call?.receiver === node);
  }

  get assignments(): ReadonlyMap<string, Assignment[]> {
    return (this.#assignments ??= Map.groupBy(
      this.#assignmentNodes.flatMap((node) => {
        const parts = partsOf(node);
        const target =
          fieldIn(node, 'left', 'name', 'pattern', 'property') ?? parts.find(({ type }) => type !== 'modifiers');
        const unnamed = node.type === 'variable_declarator' || node.type === 'const_element' ? parts[1] : undefined;
        const value = fieldIn(node, 'right', 'value', 'default_value') ?? (unnamed?.field ? undefined : unnamed);
        if (!target || !value) return [];
        const name = target.type === 'variable_declaration' ? (partsOf(target)[0] ?? target) : target;
        return { node, name: this.textOf(name).replace(SELF, ''), value: bare(value) };
      }),
      ({ name }) => name,
    ));
  }

  /** The assignment that a variable most likely has its value from: the last one before it that is in reach. */
  assignmentOf(variable: Node): Assignment | undefined {
    const written = this.textOf(variable);
    const name = written.replace(SELF, '');
    const { symbol } = this.spot(variable);
    const all = this.assignments
      .get(name)
      ?.filter(({ node }) => node.end <= variable.start || node.start > variable.end);
    const isOwn = (one: Assignment) => one.node.end <= variable.start && this.spot(one.node).symbol === symbol;
    const isShared = (one: Assignment) => name !== written || this.isShared(one.node);
    return all?.findLast(isOwn) ?? all?.find(isShared);
  }

  valueOf(variable: Node): Node | undefined {
    return this.assignmentOf(variable)?.value;
  }

  /** Whether a node lies outside every function. */
  isShared(node: Node): boolean {
    let outer = node.parent;
    while (outer && !/function|method|lambda|constructor_|func_literal/.test(outer.type)) outer = outer.parent;
    return outer === undefined;
  }
}

const isDocstring = ({ parent }: Node) => parent?.type === 'expression_statement';

/** Nothing for a file that is not parsed. Readers test the text first, so that most files are never walked. */
export const codeOf = derived((file: SourceFile) => file.syntax && new Code(file, file.syntax));

export const isScript = (language: string | undefined): boolean =>
  /^(javascript|typescript|tsx|vue|svelte)$/.test(language ?? '');
