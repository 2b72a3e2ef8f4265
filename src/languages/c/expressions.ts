import { copyOf, fieldOf, inField, makeNode, makeWord, namedIn, textOf, type TreeNode } from '../tree.ts';
import { lastNameOf } from './declarators.ts';
import { spanOf } from './loose-code.ts';

/** The grammar nests `a::b<T>::c` to the right. This nests it to the left, as members are. `inside` is given its other parts. */
export function reshapePath(node: TreeNode, inside: (part: TreeNode) => void): TreeNode {
  let path = fieldOf(node, 'scope') ?? makeWord('namespace_identifier', node, '');
  inside(path);
  for (let rest = fieldOf(node, 'name'); rest;) {
    const isLast: boolean = rest.type !== 'qualified_identifier';
    const written = (isLast ? rest : fieldOf(rest, 'scope')) ?? rest;
    const part = written.type === 'dependent_name' ? (namedIn(written)[0] ?? written) : written;
    const list = part.type.startsWith('template_') ? fieldOf(part, 'arguments') : undefined;
    const name = (list && fieldOf(part, 'name')) ?? part;
    rest = isLast ? undefined : fieldOf(rest, 'name');
    inside(part);
    path = makeNode('qualified_identifier', spanOf(node, name), [inField('scope', path), inField('name', name)]);
    if (list) path = makeNode(part.type, spanOf(node, part), [inField('name', path), list]);
  }
  return inField(node.field, path);
}

/** Spells out what C++ leaves implied in an expression. */
export function reshapeExpression(node: TreeNode, text: string): TreeNode {
  const [first] = node.children;
  if (!first) return node;
  if (node.type === 'field_expression' && textOf(fieldOf(node, 'operator'), text) === '->' && first.type !== 'this') {
    // It stands for the call of `operator->`.
    node.children = node.children.with(0, inField('argument', makeNode('extension_expression', first, [first])));
  } else if (node.type === 'call_expression' && /^make_(unique|shared)$/.test(lastNameOf(first, text))) {
    // A smart pointer is a container of one element.
    return inField(node.field, makeNode('abstract_array_declarator', node, [inField('type', node)]));
  } else if (node.type === 'call_expression' && /^(EXPECT|ON)_CALL$/.test(textOf(first, text))) {
    // `EXPECT_CALL(mock, Method(_))` names a method of the mock.
    const [mock, call] = namedIn(fieldOf(node, 'arguments'));
    const method = fieldOf(call, 'function');
    if (!mock || !call || !method) return node;
    const member = makeNode('field_expression', method, [inField('argument', copyOf(mock)), inField('field', method)]);
    call.children = call.children.with(0, inField('function', member));
  } else if (node.type === 'field_initializer' && first.type === 'field_identifier') {
    // It names a field or a base, and only the class could tell which.
    const name = textOf(first, text);
    if (/^[A-Z]\w*[^_]$/.test(name) || text.includes(`public ${name}`))
      node.children = [makeWord('type_identifier', first, name), ...node.children];
  }
  return node;
}
