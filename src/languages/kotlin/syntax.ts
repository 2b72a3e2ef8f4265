import { childOf, copyOf, fieldOf, inField, makeNode, makeWord, namedIn, nodesBelow } from '../tree.ts';
import { rewriting, textOf, type TreeNode } from '../tree.ts';
import { library } from './library.ts';

const BUILTINS = new Set(library.builtins?.split(/\s+/));
const RECEIVER_TYPES = new Set(['user_type', 'nullable_type', 'parenthesized_type']);
const pointAt = ({ start }: TreeNode) => ({ start, end: start });

/** The grammar leaves a parameter's modifiers and default beside it. */
function gatherParameters(list: TreeNode): void {
  const gathered: TreeNode[] = [];
  let modifiers: TreeNode[] = [];
  for (const child of namedIn(list)) {
    const last = gathered.at(-1);
    if (child.type === 'parameter_modifiers') modifiers = [child];
    else if (child.type === 'parameter') {
      gathered.push(makeNode('parameter', child, [...modifiers, ...child.children]));
      modifiers = [];
    } else if (last) {
      last.children = [...last.children, makeWord('default', pointAt(child), '='), inField('value', child)];
      last.end = child.end;
    }
  }
  list.children = gathered;
}

/** An extension takes its receiver as a first parameter named `this`, and its bodies see that one's members. */
function bindReceiver(node: TreeNode, bodies: TreeNode[]): TreeNode | undefined {
  const name = fieldOf(node, 'name') ?? childOf(node, 'variable_declaration');
  const type = node.children.find((child) => name && RECEIVER_TYPES.has(child.type) && child.start < name.start);
  if (!type) return undefined;
  for (const body of bodies)
    body.children = [
      makeNode('with_receiver', body, [inField('owner', copyOf(type)), makeNode('statements', body, body.children)]),
    ];
  const receiver = makeNode('receiver', type, [
    makeWord('receiver_name', pointAt(type), 'this'),
    inField('type', type),
  ]);
  node.children = node.children.map((child) => (child === type ? receiver : child));
  return receiver;
}

function reshapeFunction(node: TreeNode): void {
  const parameters = childOf(node, 'function_value_parameters');
  const body = childOf(node, 'function_body');
  if (body) inField('body', body);
  const result = namedIn(node).find(
    (child) => parameters && child.start >= parameters.end && child.type.endsWith('_type'),
  );
  if (result) inField('type', result);
  bindReceiver(node, body ? [body] : []);
}

function reshapeProperty(node: TreeNode): void {
  const accessors = node.children.filter(({ type }) => type === 'getter' || type === 'setter');
  const bodies = accessors.flatMap((accessor) => childOf(accessor, 'function_body') ?? []);
  const value = node.children[node.children.findIndex(({ type }) => type === '=') + 1];
  if (value && childOf(node, '=')) inField('value', value);
  if (bindReceiver(node, bodies) ?? bodies.length > 0) node.type = 'computed_property';
}

/** Java reads and writes a property through accessors, which become other names for it. */
function addAccessors(holder: TreeNode, source: string): void {
  const body = childOf(holder, 'class_body') ?? childOf(holder, 'enum_class_body');
  const parameters = namedIn(childOf(childOf(holder, 'primary_constructor'), 'class_parameters'));
  const accessors = [...parameters, ...namedIn(body)].flatMap((property) => {
    const name = textOf(childOf(childOf(property, 'variable_declaration') ?? property, 'identifier'), source);
    const verbs = childOf(property, 'var') ? ['get', 'set'] : childOf(property, 'val') ? ['get'] : [];
    const at = pointAt(property);
    const spelled = verbs.map(
      (verb) => verb + name.replace(/^is(?=[A-Z])/, '').replace(/^./, (first) => first.toUpperCase()),
    );
    return spelled.map((word) =>
      makeNode('accessor', at, [makeWord('word', at, word), makeWord('property_name', at, name)]),
    );
  });
  holder.children = [...holder.children, ...accessors];
}

/** A lambda that lists no parameters has `it`. A bare name in it may be a member of a receiver that nothing spells. */
function reshapeLambda(node: TreeNode, source: string): void {
  const below = nodesBelow(node);
  const calls = below.filter(({ type, children }) => type === 'call_expression' && children[0]?.type === 'identifier');
  for (const call of calls) {
    const name = textOf(call.children[0], source);
    if (/^[A-Z]/.test(name) || BUILTINS.has(name) || childOf(call, 'lent_name')) continue;
    const lent = makeNode('lent_name', call, [
      makeWord('any_receiver', pointAt(call), ''),
      makeWord('word', pointAt(call), name),
    ]);
    call.children = [...call.children, lent];
  }
  const usesIt = below.some((inner) => inner.type === 'identifier' && textOf(inner, source) === 'it');
  if (usesIt && !childOf(node, 'lambda_parameters'))
    node.children = [makeWord('implicit_parameter', pointAt(node), 'it'), ...node.children];
}

/** `f(a) { b }` is one call, where the grammar has two. Every call gets a list of arguments. */
function reshapeCall(node: TreeNode): TreeNode {
  const [callee] = node.children;
  const lambda = childOf(node, 'annotated_lambda');
  const joins =
    lambda && callee?.type === 'call_expression' && !childOf(callee, 'annotated_lambda') && node.children.length === 2;
  if (joins) return makeNode(node.type, node, [...callee.children, lambda]);
  if (!childOf(node, 'value_arguments'))
    node.children = node.children.toSpliced(
      lambda ? -1 : Infinity,
      0,
      makeWord('value_arguments', pointAt(lambda ?? node), ''),
    );
  return node;
}

/** The grammar reads `f<T>(a)` as two comparisons. */
function mendGenericCall(node: TreeNode, source: string): TreeNode | undefined {
  const [left, right] = [fieldOf(node, 'left'), fieldOf(node, 'right')];
  const [callee, type] = [fieldOf(left, 'left'), fieldOf(left, 'right')];
  if (!callee || !type || !right || source[callee.end] !== '<' || !source.startsWith('>(', type.end)) return undefined;
  let group: TreeNode | undefined = right;
  while (group && group.type !== 'parenthesized_expression') group = group.children[0];
  if (!group) return undefined;
  const types = makeNode('type_arguments', type, [inField(null, type)]);
  const children = [inField(null, callee), types, makeNode('value_arguments', group, group.children)];
  Object.assign(group, { type: 'call_expression', start: callee.start, children });
  return right;
}

/** The grammar leaves `$name` in a string as text. */
function addTemplateNames(node: TreeNode, source: string): void {
  node.children = node.children.flatMap((child) => {
    const name =
      child.type === 'string_content' && source[child.start - 1] === '$' && /^[a-z_]\w*/i.exec(textOf(child, source));
    return name ? [makeNode('identifier', { start: child.start, end: child.start + name[0].length }), child] : child;
  });
}

/** Respells what the grammar cannot parse: a constructor on a line of its own, `$$"…"`, and a modifier as a name. */
export const respell = (text: string): string =>
  text
    .replace(
      /(\bclass \w+(?:<.*>)?)(\r?\n\s*)((?:@\w+\s|private |internal |protected |public )*constructor\()/g,
      '$1 $3$2',
    )
    .replace(/(?<=[\s(=])\${2,}(?=")/g, '')
    .replace(/^([ \t]*)(inline|inner|open|data|value|final|operator|external|actual|expect)(?= = )/gm, '$1`$2`');

export const parseKotlin = rewriting({
  function_value_parameters: gatherParameters,
  function_declaration: reshapeFunction,
  anonymous_function: reshapeFunction,
  property_declaration: reshapeProperty,
  class_declaration: addAccessors,
  object_declaration: addAccessors,
  lambda_literal: reshapeLambda,
  call_expression: reshapeCall,
  binary_expression: mendGenericCall,
  string_literal: addTemplateNames,
  multiline_string_literal: addTemplateNames,
  user_type(node) {
    // `a.b.C<T>` is a flat list: nest it, as a member is.
    const names = node.children.filter(({ type }) => type === 'identifier');
    const types = node.children.findLast(({ type }) => type === 'type_arguments');
    const [first, ...rest] = names;
    if (!first) return;
    const path = rest.reduce(
      (object, name) => makeNode('type_member', { start: first.start, end: name.end }, [object, name]),
      first,
    );
    node.children = types ? [path, types] : [path];
  },
});
