import { childOf, copyOf, fieldOf, inField, makeNode, makeWord, namedIn } from '../tree.ts';
import { rewriting, textOf, type TreeNode } from '../tree.ts';
import { library } from './library.ts';

const CONTAINERS = new Set(`${library.functions?.['[argument]']} Map Left Right Future`.split(/\s+/));

const isContextual = (list: TreeNode) => list.children.some(({ type }) => type === 'implicit' || type === 'using');

/** A package clause without braces holds all that follows it, further clauses too. */
function nestPackages(node: TreeNode): void {
  for (let at = node.children.length - 1; at >= 0; at--) {
    const clause = node.children[at];
    if (clause?.type !== 'package_clause' || fieldOf(clause, 'body')) continue;
    clause.children = [...clause.children, ...node.children.splice(at + 1)];
    clause.end = node.end;
  }
}

/** One import may list several paths, and a path several selectors. Each becomes an import of its own. */
function splitImports(node: TreeNode, source: string): void {
  const imports: TreeNode[] = [];
  let path: string[] = [];
  function add(selector: TreeNode): void {
    const [name, alias] = [fieldOf(selector, 'name'), fieldOf(selector, 'alias')];
    const opens = /wildcard|^given|_type$/.test(selector.type) || textOf(selector, source).startsWith('given');
    const segments = (opens ? path : [...path, textOf(name ?? selector, source)]).join('.');
    const parts = [makeWord('import_path', selector, segments), ...(alias ? [inField('alias', alias)] : [])];
    if (textOf(alias, source) !== '_') imports.push(makeNode(opens ? 'import_all' : 'import_one', selector, parts));
  }
  for (const [at, child] of node.children.entries()) {
    if (!child.named) continue;
    if (node.children[at + 1]?.type === '.') {
      path.push(textOf(child, source));
      continue;
    }
    for (const selector of child.type === 'namespace_selectors' ? namedIn(child) : [child]) add(selector);
    path = [];
  }
  node.children = imports;
}

/** Several lists of parameters become one. The caller may leave out those that the compiler finds. */
function joinParameters(node: TreeNode, type: string): void {
  const lists = node.children.filter((child) => child.type === type);
  const [first, last] = [lists[0], lists.at(-1)];
  if (!first || !last) return;
  const parameters = lists.flatMap((list) =>
    namedIn(list).map((parameter) => inField(isContextual(list) ? 'contextual' : null, parameter)),
  );
  const joined = makeNode(type, { start: first.start, end: last.end }, parameters);
  node.children = node.children.flatMap((child) => (child === first ? joined : child.type === type ? [] : child));
}

/** The methods of an `extension`, or of an implicit class, take its parameter as their receiver. */
function lendReceiver(node: TreeNode, receiver: TreeNode | undefined, members: TreeNode[]): TreeNode | undefined {
  if (!receiver) return undefined;
  for (const member of members.filter(({ type }) => type.startsWith('function_'))) {
    const own = makeNode('receiver', { start: member.start, end: member.start }, receiver.children.map(copyOf));
    member.children = [own, ...member.children];
  }
  return makeNode('extension_group', node, node.children);
}

function reshapeClass(node: TreeNode): TreeNode | undefined {
  joinParameters(node, 'class_parameters');
  if (!childOf(childOf(node, 'modifiers'), 'implicit')) return undefined;
  return lendReceiver(node, namedIn(childOf(node, 'class_parameters'))[0], namedIn(fieldOf(node, 'body')));
}

/** `Shape(1)` may run the companion's `apply`, which may give any kind of Shape. */
function applied(call: TreeNode, callee: TreeNode, source: string): TreeNode | undefined {
  const maker = callee.type === 'generic_function' ? fieldOf(callee, 'function') : callee;
  const name = /^(?:\w+\.)*([A-Z]\w*)$/.exec(textOf(maker, source))?.[1];
  if (!maker || !name || CONTAINERS.has(name)) return undefined;
  return makeNode('applied', call, [inField('maker', copyOf(maker)), inField(null, call)]);
}

/** `f(a)(b)` and `f(a) { b }` are one call. A block or a function after it is one argument. */
function reshapeCall(node: TreeNode, source: string): TreeNode | undefined {
  const [written, given] = [fieldOf(node, 'function'), fieldOf(node, 'arguments')];
  const callee = written?.type === 'applied' ? childOf(written, 'call_expression') : written;
  if (!callee || !given) return undefined;
  const own = given.type === 'arguments' ? given.children : [inField(null, given)];
  const inner = callee.type === 'call_expression' ? fieldOf(callee, 'function') : undefined;
  const earlier = (inner && fieldOf(callee, 'arguments')?.children) ?? [];
  node.children = [inner ?? callee, inField('arguments', makeNode('arguments', given, [...earlier, ...own]))];
  return applied(node, inner ?? callee, source);
}

/** In `a.b.C` the small names are packages. Elsewhere, naming a member with a small letter may call it. */
function markPackages(node: TreeNode, source: string): void {
  if (!/^[A-Z]/.test(textOf(fieldOf(node, 'field'), source))) return;
  for (let part = fieldOf(node, 'value'); part?.type === 'field_expression'; part = fieldOf(part, 'value'))
    part.type = 'package_member';
}

/** In a pattern a small name binds a variable, and a capital one is a constant to compare with. */
function markConstants(node: TreeNode, source: string): void {
  for (const child of node.children) {
    const inPattern = node.type !== 'case_clause' || child.field === 'pattern';
    if (inPattern && child.type === 'identifier' && /^[A-Z`]/.test(textOf(child, source)))
      Object.assign(child, makeNode('constant_pattern', child, [inField(null, copyOf(child))]), { field: child.field });
  }
}

const joinLists = (node: TreeNode) => joinParameters(node, 'parameters');

export const parseScala = rewriting({
  compilation_unit: nestPackages,
  import_declaration: splitImports,
  export_declaration: splitImports,
  function_definition: joinLists,
  function_declaration: joinLists,
  class_definition: reshapeClass,
  extension_definition: (node) => lendReceiver(node, namedIn(childOf(node, 'parameters'))[0], namedIn(node)),
  call_expression: reshapeCall,
  field_expression: markPackages,
  case_clause: markConstants,
  case_class_pattern: markConstants,
  alternative_pattern: markConstants,
  infix_pattern: markConstants,
  tuple_pattern: markConstants,
});
