import { bare, fieldIn, MEMBERS, type Node, pairIn, partsOf, RECORDS } from './nodes.ts';

const ARGUMENT_LISTS = /^(arguments|\w*argument_list|value_arguments)$/;
const GENERIC = /^(generic_name|generic_type|user_type)$/;

/** A call, a construction or an annotation, in any language. */
export class Call {
  readonly node: Node;
  /** The last word of what is called: `get` in `app.get()`. */
  readonly name: string;
  readonly nameNode: Node;
  readonly receiver: Node | undefined;
  readonly #head: Node;
  readonly #textOf: (node: Node) => string;
  #args?: Node[];
  #options?: [key: Node, value: Node][];

  constructor(node: Node, textOf: (node: Node) => string) {
    // Kotlin puts an annotation's name and arguments one level down.
    const head = node.children.find(({ type }) => type === 'constructor_invocation') ?? node;
    let callee = fieldIn(head, 'function', 'constructor', 'method', 'name', 'type') ?? partsOf(head)[0] ?? node;
    let receiver = fieldIn(head, 'object', 'receiver', 'scope');
    if (callee.type === 'await_expression') callee = bare(callee);
    if (MEMBERS.has(callee.type)) {
      const parts = partsOf(callee);
      [receiver, callee] = [parts[0], parts.at(-1) ?? callee];
    }
    if (GENERIC.test(callee.type)) callee = partsOf(callee)[0] ?? callee;
    this.node = node;
    this.name = callee.children.length === 0 ? textOf(callee) : '';
    this.nameNode = callee;
    this.receiver = receiver && bare(receiver);
    this.#head = head;
    this.#textOf = textOf;
  }

  get #all(): Node[] {
    return partsOf(this.#head.children.find(({ type }) => ARGUMENT_LISTS.test(type)));
  }

  /** Those that are passed by position. */
  get args(): Node[] {
    return (this.#args ??= this.#all.filter((argument) => !pairIn(argument)).map(bare));
  }

  /** The arguments passed by name, and the entries of any that is an object literal. */
  get options(): [key: Node, value: Node][] {
    return (this.#options ??= this.#all
      .flatMap((node) => (RECORDS.has(bare(node).type) ? partsOf(bare(node)) : node))
      .map(pairIn)
      .filter((pair) => pair !== undefined));
  }

  option(...names: string[]): Node | undefined {
    return this.options.find(([key]) => names.includes(this.#textOf(key).replace(/^['":]|['"]$/g, '')))?.[1];
  }

  /** The receiver as it is written, or `''`. */
  get on(): string {
    return this.receiver ? this.#textOf(this.receiver) : '';
  }

  get isAnnotation(): boolean {
    return /annotation|attribute/.test(this.node.type) || this.node.parent?.type === 'decorator';
  }
}
