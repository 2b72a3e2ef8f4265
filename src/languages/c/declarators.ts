import { childOf, copyOf, fieldOf, inField, makeNode, makeWord, namedIn, textOf, type TreeNode } from '../tree.ts';

/** Where a declaration stands. */
export interface Place {
  text: string;
  /** The file is parsed as C++. */
  classes: boolean;
  inFunction: boolean;
  /** The name of the type whose body this is. */
  owner: string | undefined;
}

const NAMES =
  /identifier$|^(operator_(name|cast)|destructor_name|template_\w+|primitive_type|structured_binding_declarator)$/;
const CLASS_TYPES = /^(type_identifier|qualified_identifier|template_type)$/;
const AS_VALUES: Record<string, string> = { parameter_list: 'argument_list', type_identifier: 'identifier' };

const innerOf = (node: TreeNode) =>
  fieldOf(node, 'declarator') ??
  namedIn(node).find(({ type, field }) => !field && (type.endsWith('declarator') || NAMES.test(type)));

function take(parent: TreeNode, child: TreeNode | undefined): TreeNode | undefined {
  if (!child) return undefined;
  parent.children = parent.children.filter((other) => other !== child);
  if (parent.children.length === 0) parent.text = '';
  return child;
}

/** Takes the name out of a declarator. `layers` are the pointers, arrays and functions around it, the nearest first. */
function takeName(declaration: TreeNode): { name: TreeNode | undefined; layers: TreeNode[] } {
  const layers: TreeNode[] = [];
  let [parent, node] = [declaration, fieldOf(declaration, 'declarator')];
  while (node && !NAMES.test(node.type)) {
    if (!/parenthesized|attributed|^init_/.test(node.type)) layers.unshift(node);
    [parent, node] = [node, innerOf(node)];
  }
  return { name: take(parent, node), layers };
}

/** The last name in `a::b<T>`. */
export function lastNameOf(node: TreeNode | undefined, text: string): string {
  const name = fieldOf(node, 'name');
  return name ? lastNameOf(name, text) : textOf(node, text);
}

/** Parts `Shape<T>::area` into its `scope` and its `name`. A constructor's name becomes a type's. */
function nameParts(whole: TreeNode, { text, owner }: Place): TreeNode[] {
  if (whole.type === 'structured_binding_declarator') return [inField('name', whole)];
  const path = whole.type.startsWith('template_') ? (fieldOf(whole, 'name') ?? whole) : whole;
  const scope = fieldOf(path, 'scope');
  const name = (scope && fieldOf(path, 'name')) ?? path;
  const isCast = name.type === 'operator_cast';
  const spelled = isCast ? `operator ${lastNameOf(fieldOf(name, 'type'), text)}` : textOf(name, text);
  const word = spelled.replace(/\s+(?=\W)|(?<=\W)\s+/g, '');
  const type = word === (scope ? lastNameOf(scope, text) : owner) ? 'type_identifier' : 'identifier';
  const parts = [inField('name', makeWord(type, name, word)), ...(isCast ? [inField(null, name)] : [])];
  return scope && textOf(scope, text) ? [inField('scope', scope), ...parts] : parts;
}

/** `Lock lock(mutex);` is read as a prototype. This makes arguments of its parameters. */
function asValue(node: TreeNode): TreeNode {
  const children = node.children.map(asValue);
  const [first, second] = children;
  if (node.type !== 'parameter_declaration' || !first)
    return { ...node, type: AS_VALUES[node.type] ?? node.type, children };
  const list = second?.type === 'abstract_function_declarator' ? childOf(second, 'argument_list') : undefined;
  if (list) return makeNode('call_expression', node, [inField('function', first), inField('arguments', list)]);
  return second
    ? makeNode(
        'preproc_arg',
        node,
        children.map((child) => inField(null, child)),
      )
    : inField(null, first);
}

function asFunction(node: TreeNode, signature: TreeNode): TreeNode[] {
  const parameters = take(signature, fieldOf(signature, 'parameters'));
  const [result] = namedIn(take(signature, childOf(signature, 'trailing_return_type')));
  if (result) node.children = [inField('type', result), ...node.children];
  node.type = 'function_definition';
  const body = fieldOf(node, 'body');
  const initialisers = body && take(node, childOf(node, 'field_initializer_list'));
  if (body && initialisers) body.children = [initialisers, ...body.children];
  return parameters ? [parameters] : [];
}

function asVariable(node: TreeNode, layers: TreeNode[], place: Place, given?: TreeNode): TreeNode[] {
  const [type, declarator] = [fieldOf(node, 'type'), childOf(node, 'init_declarator')];
  const value = given ?? (declarator && take(declarator, fieldOf(declarator, 'value')));
  const parts = value ? [inField('value', value)] : [];
  if (!type) return parts;
  // What a pointer to a function holds is told by what is assigned to it.
  if (layers.some((layer) => layer.type.endsWith('function_declarator'))) type.field = null;
  else if (layers[0]?.type === 'array_declarator') {
    const list = inField('type', makeNode('abstract_array_declarator', type, [type]));
    node.children = node.children.map((child) => (child === type ? list : child));
  } else if (place.classes && node.type === 'declaration' && layers.length === 0 && CLASS_TYPES.test(type.type)) {
    const isExtern = textOf(childOf(node, 'storage_class_specifier'), place.text) === 'extern';
    if (isExtern || fieldOf(node, 'value') || (value && !value.type.endsWith('_list'))) return parts;
    const list = inField('arguments', value ?? makeWord('argument_list', type, ''));
    return [inField('value', makeNode('new_expression', { start: type.start, end: list.end }, [copyOf(type), list]))];
  }
  return parts;
}

/**
 * C writes a name in the middle of its type. This makes the `name`, `scope`, `parameters` and `value` of a declaration with
 * one declarator its own children, and a prototype a `function_definition` with no body.
 */
export function flatten(node: TreeNode, place: Place): void {
  const { name, layers } = takeName(node);
  const type = fieldOf(node, 'type');
  if (type?.type === 'placeholder_type_specifier') type.field = null;
  const parts = name ? nameParts(name, place) : [];
  const cast = parts.find((part) => part.type === 'operator_cast');
  let [signature] = layers;
  for (let inner = cast && innerOf(cast); inner; inner = innerOf(inner)) signature = inner;
  const isFunction = signature?.type.endsWith('function_declarator') && !/parameter|type_definition/.test(node.type);
  if (!signature || !isFunction) parts.push(...asVariable(node, layers, place));
  else if (!place.inFunction || node.type === 'function_definition') parts.push(...asFunction(node, signature));
  else if (place.classes && layers.length === 1 && type && CLASS_TYPES.test(type.type)) {
    const list = take(signature, fieldOf(signature, 'parameters'));
    parts.push(...asVariable(node, [], place, list && asValue(list)));
  } else return;
  const at = node.children.findIndex(({ field }) => /^(body|value|default_value|right)$/.test(field ?? ''));
  node.children = node.children.toSpliced(at < 0 ? node.children.length : at, 0, ...parts);
}
