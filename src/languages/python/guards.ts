// One walk over the tree by hand: a query for each of these facts would slow indexing down.
import { type Blank, COMPUTED_NAME, type Guards, type Need } from '../guards.ts';
import type { ParsedNode, SourceFile, Syntax } from '../topic-reader.ts';

/** The body of a function or a class, while it is read. */
interface Body {
  outer?: Body;
  symbol: string;
  /** Its first parameter is `self`, an object of the class around it. */
  isMethod: boolean;
  /** The parameters that nothing assigns to, and that have a blank default or none. */
  parameters: Map<string, Blank | undefined>;
  branches: ParsedNode[];
  /** Kept only if a parameter is blank. */
  calls?: ParsedNode[];
}

const part = (node: ParsedNode | undefined, field: string) => node?.children.find((child) => child.field === field);
const named = (node: ParsedNode | undefined) => node?.children.filter((child) => child.named) ?? [];
const nameOf = (call: ParsedNode) => part(part(call, 'function'), 'attribute') ?? part(call, 'function') ?? call;

/** Most of a tree lies inside these, and matters only in some functions and files. */
const EXPRESSIONS = new Set(['call', 'attribute', 'string', 'list', 'tuple', 'dictionary', 'comparison_operator']);
const EXITS = /^(?:return|raise|continue|break)_statement$/;
/** The language itself sets some attributes, such as `__doc__`. */
const SETTER = /^@(?!__)\w+\.setter$/;
const SETS_BY_NAME = /(?:setattr(?:__)?|patch\.object|patch\.multiple)$/;
const REMAKES = /^type\((?!self\))[^]*\)$|(?<!^self)\.__class__$/;

export function guardsIn({ lineAt, text, status }: SourceFile, syntax: Syntax): Guards | undefined {
  const textOf = (node: ParsedNode | undefined) => (node ? syntax.textOf(node) : '');
  const guards = new Map<string, Guards['guards'][number]>();
  const found: Omit<Guards, 'guards'> = { blanks: [], writes: [], remakes: [] };
  const hasOddCalls = /setattr|patch\.(?:object|multiple)|__class__\(|\btype\(.*\)\(/.test(text);
  const readsExpressions = hasOddCalls || text.includes(':=');

  function blankOf(node: ParsedNode | undefined, body?: Body): Blank | undefined {
    if (node?.type === 'identifier') return body?.parameters.get(textOf(node));
    return node?.type === 'none' ? {} : node?.type === 'false' ? { isFalse: true } : undefined;
  }

  /** Guards the lines below the one at which `head` ends. */
  function guard(needs: Need[], head: ParsedNode, last: ParsedNode): void {
    const key = JSON.stringify(needs);
    if (!guards.has(key)) guards.set(key, { needs, ranges: [] });
    guards.get(key)?.ranges.push([lineAt(head.end - 1) + 1, lineAt(last.end - 1)]);
  }

  function given(node: ParsedNode | undefined, truthy: boolean, { symbol, parameters }: Body): Need[][] {
    const name = node?.type === 'identifier' ? textOf(node) : '';
    const blank = parameters.get(name);
    // A parameter with no default is seldom blank, unless its function asks whether it is None.
    const mayLack = blank ? truthy || !blank.isFalse : !truthy && parameters.has(name);
    return mayLack ? [[{ kind: 'argument', symbol, name, ...(truthy && { truthy }) }]] : [];
  }

  /** If a test comes out this way, one need of each list is met. */
  function needsOf(test: ParsedNode | undefined, outcome: boolean, body: Body): Need[][] {
    const [left, right, third] = named(test);
    const operator = test?.children.find((child) => !child.named)?.type;
    if (test?.type === 'parenthesized_expression') return needsOf(left, outcome, body);
    if (test?.type === 'not_operator') return needsOf(left, !outcome, body);
    if (test?.type === 'boolean_operator') {
      const [first, second] = [needsOf(left, outcome, body), needsOf(right, outcome, body)];
      if ((operator === 'and') === outcome) return [...first, ...second];
      return first[0] && second[0] ? [[...first[0], ...second[0]]] : [];
    }
    if (test?.type !== 'comparison_operator') return outcome ? given(test, true, body) : [];
    return right?.type === 'none' && !third && operator === (outcome ? 'is not' : 'is') ? given(left, false, body) : [];
  }

  function readBranches(statement: ParsedNode, body: Body): void {
    let exits = true;
    for (const clause of [statement, ...statement.children.filter(({ field }) => field === 'alternative')]) {
      const [test, block] = [part(clause, 'condition'), part(clause, 'consequence')];
      if (!test || !block) return;
      for (const needs of needsOf(test, true, body)) guard(needs, test, block);
      // Where all branches so far leave, the rest of the block is one more.
      exits &&= EXITS.test(named(block).at(-1)?.type ?? '');
      const last = exits ? named(statement.parent).at(-1) : statement;
      if (last && last.end > block.end) for (const needs of needsOf(test, false, body)) guard(needs, block, last);
    }
  }

  function readBlanks(calls: ParsedNode[], body: Body): void {
    const shapes = calls.map((call) => {
      const list = part(call, 'arguments');
      const values = list?.type === 'argument_list' ? named(list) : [call];
      const positional = values.filter(({ type }) => !/keyword_argument|splat/.test(type)).length;
      return { line: lineAt(nameOf(call).start), positional, values };
    });
    for (const [shape, other] of Map.groupBy(shapes, ({ line, positional }) => `${line} ${positional}`).values()) {
      if (!shape || other) continue;
      const blanks = shape.values.flatMap((value, position): [string, Blank][] => {
        const isKeyword = value.type === 'keyword_argument';
        const blank = blankOf(isKeyword ? part(value, 'value') : value, body);
        return blank ? [[isKeyword ? textOf(part(value, 'name')) : String(position), blank]] : [];
      });
      if (blanks.length > 0) found.blanks.push([shape.line, shape.positional, Object.fromEntries(blanks)]);
    }
  }

  const write = (name: string, at: ParsedNode, object: ParsedNode | undefined, { isMethod }: Body) =>
    found.writes.push([name, lineAt(at.start), isMethod && textOf(object) === 'self']);

  /** Notes all that a statement may assign to. */
  function bind(target: ParsedNode | undefined, body: Body): void {
    if (target?.type === 'identifier') body.parameters.delete(textOf(target));
    else if (target?.type === 'attribute')
      write(textOf(part(target, 'attribute')), target, part(target, 'object'), body);
    else if (target?.type !== 'subscript') for (const child of named(target)) bind(child, body);
  }

  function readOddCall(call: ParsedNode, body: Body): void {
    const callee = textOf(part(call, 'function'));
    if (REMAKES.test(callee)) found.remakes.push(lineAt(call.start));
    if (!SETS_BY_NAME.test(callee)) return;
    const [object, key] = named(part(call, 'arguments'));
    const name = /^["'](?:[\w.]+\.)?(\w+)["']$/.exec(textOf(object?.type === 'string' ? object : key))?.[1];
    const target = textOf(object);
    // What is set on a class replaces its property, and runs no setter.
    if (target === 'cls' || syntax.facts.symbols.some((symbol) => symbol.kind === 'class' && symbol.name === target))
      return;
    write(name === undefined || /multiple|__$/.test(callee) ? COMPUTED_NAME : name, call, object, body);
  }

  function readDefinition(definition: ParsedNode, outer: Body): void {
    const [name, block, list] = [part(definition, 'name'), part(definition, 'body'), part(definition, 'parameters')];
    bind(name, outer);
    if (readsExpressions || outer.calls)
      for (const child of definition.children) if (child !== block) visit(child, outer);
    const whole = definition.parent?.type === 'decorated_definition' ? definition.parent : definition;
    const isMethod = whole.parent?.parent?.type === 'class_definition' && /^self\b/.test(textOf(list?.children[0]));
    const body: Body = { outer, symbol: syntax.symbolAt(definition), isMethod, parameters: new Map(), branches: [] };
    for (const parameter of named(list)) {
      const [word, value] = [textOf(parameter.children[0] ?? parameter), part(parameter, 'value')];
      const blank = blankOf(value);
      if (blank || !value) body.parameters.set(word, blank && { parameter: word, ...blank });
      if (blank) body.calls = [];
    }
    if (!block) return;
    const [decorator, next] = whole.children;
    if (isMethod && decorator && next === definition && SETTER.test(textOf(decorator)))
      guard([{ kind: 'assignment', symbol: outer.symbol, name: textOf(name) }], decorator, block);
    // The constructor that a decorator generates assigns to each field.
    for (const statement of whole !== definition && !list ? block.children : []) {
      const field = part(statement.children[0], 'left');
      if (field) write(textOf(field), field, undefined, body);
    }
    visit(block, body);
    const mayGuard = (statement: ParsedNode) => body.calls ?? textOf(statement).includes('None');
    for (const statement of body.branches.filter(mayGuard)) readBranches(statement, body);
    if (body.calls) readBlanks(body.calls, body);
  }

  function visit(node: ParsedNode, body: Body): void {
    switch (node.type) {
      case 'function_definition':
      case 'class_definition':
        return readDefinition(node, body);
      case 'if_statement':
        body.branches.push(node);
        break;
      case 'call':
        body.calls?.push(node);
        if (hasOddCalls) readOddCall(node, body);
        break;
      case 'assignment':
      case 'augmented_assignment':
      case 'for_statement':
      case 'for_in_clause':
      case 'named_expression':
        bind(
          node.children.find(({ field }) => field === 'left' || field === 'name'),
          body,
        );
        break;
      case 'as_pattern_target':
      case 'case_pattern':
      case 'lambda_parameters':
      case 'import_statement':
      case 'import_from_statement':
        return bind(node, body);
      case 'nonlocal_statement':
        for (let { outer } = body; outer; outer = outer.outer) bind(node, outer);
    }
    const skips = !body.calls && !readsExpressions;
    for (const child of node.children)
      if (child.children.length > 0 && !(skips && EXPRESSIONS.has(child.type))) visit(child, body);
  }

  visit(syntax.root, { symbol: '', isMethod: false, parameters: new Map(), branches: [] });
  const all = { guards: status === 'parsed' ? [...guards.values()] : [], ...found };
  return Object.values(all).some((list) => list.length > 0) ? all : undefined;
}
