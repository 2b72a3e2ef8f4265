import type { ParsedNode } from '../../languages/topic-reader.ts';

export type Node = ParsedNode;

const types = (names: string): ReadonlySet<string> => new Set(names.split(' '));

// The grammars' names for the few shapes that contracts are written in.
export const STRINGS = types(
  'string template_string string_literal interpreted_string_literal raw_string_literal verbatim_string_literal interpolated_string_expression encapsed_string multiline_string_literal heredoc_body',
);
export const CALLS = types(
  'call call_expression new_expression method_invocation invocation_expression object_creation_expression function_call_expression member_call_expression scoped_call_expression annotation marker_annotation',
);
export const ASSIGNMENTS = types(
  'assignment assignment_expression variable_declarator short_var_declaration const_spec var_spec assignment_statement property_declaration public_field_definition field_definition property_element const_element let_declaration const_item',
);
export const CLASSES = types(
  'class_definition class_declaration abstract_class_declaration record_declaration class type_spec',
);
export const MEMBERS = types(
  'attribute member_expression selector_expression field_access member_access_expression navigation_expression field_expression scoped_identifier scope_resolution qualified_name qualified_type scoped_type_identifier class_constant_access_expression',
);
export const NAMES = types('identifier name constant variable_name type_identifier instance_variable');
export const FUNCTIONS = types(
  'arrow_function function_expression func_literal lambda lambda_expression anonymous_function lambda_literal method_definition',
);
export const LISTS = types(
  'list tuple set array element_value_array_initializer collection_literal array_creation_expression string_array symbol_array',
);
export const RECORDS = types('object dictionary hash array_creation_expression literal_value initializer_expression');
const PAIRS = types('keyword_argument pair element_value_pair keyed_element');
/** Each holds a value, or a key and a value. */
const HOLDERS = types(
  'argument attribute_argument value_argument array_element_initializer literal_element expression_list parenthesized_expression await_expression await non_null_expression',
);

export const partsOf = (node: Node | undefined): Node[] => node?.children.filter(({ named }) => named) ?? [];

export const fieldIn = (node: Node | undefined, ...fields: string[]): Node | undefined =>
  node?.children.find(({ field }) => field !== null && fields.includes(field));

/** The value itself, without parentheses and the nodes that a grammar wraps it in. */
export function bare(node: Node): Node {
  const [only, second] = HOLDERS.has(node.type) ? partsOf(node) : [];
  return only && !second ? bare(only) : node;
}

/** The key and the value of `a=b`, `a: b` or `'a' => b`. */
export function pairIn(node: Node): [key: Node, value: Node] | undefined {
  if (!PAIRS.has(node.type) && !HOLDERS.has(node.type)) return undefined;
  const [key, value] = partsOf(node);
  return key && value && [bare(key), bare(value)];
}

/** The items of a list, or a lone value as a list of one. */
export const itemsOf = (node: Node | undefined): Node[] =>
  node === undefined ? [] : LISTS.has(node.type) ? partsOf(node).map(bare) : [node];

export function enclosing(node: Node, test: (outer: Node) => boolean): Node | undefined {
  let outer = node.parent;
  while (outer && !test(outer)) outer = outer.parent;
  return outer;
}

export const holds = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end;

export function visit(node: Node, enter: (node: Node) => void): void {
  enter(node);
  for (const child of node.children) if (child.named) visit(child, enter);
}
