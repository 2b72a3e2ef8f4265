import { childOf, copyOf, fieldOf, inField, makeNode, makeWord, namedIn, textOf, type TreeNode } from '../tree.ts';
import { flatten, lastNameOf, type Place } from './declarators.ts';
import { reshapeExpression, reshapePath } from './expressions.ts';
import { spanOf } from './loose-code.ts';

const SPECIFIER = /^(struct|class|union|enum)_specifier$/;
const LISTS =
  /^(translation_unit|declaration_list|field_declaration_list|compound_statement|template_declaration|ERROR)$/;

const hasBody = (type: TreeNode) => SPECIFIER.test(type.type) && fieldOf(type, 'body') !== undefined;

const withoutArguments = (name: string): string =>
  /<[^<>]*>/.test(name) ? withoutArguments(name.replace(/<[^<>]*>/g, '')) : name;

/** The constants of a plain enum are names of the scope around it. The enum keeps their order. */
function withEnumerators(type: TreeNode, text: string): TreeNode[] {
  const body = fieldOf(type, 'body');
  if (type.type !== 'enum_specifier' || !body || childOf(type, 'class') || childOf(type, 'struct')) return [type];
  const constants = body.children.filter((child) => child.type === 'enumerator');
  body.children = body.children.map((child) =>
    child.type === 'enumerator' ? makeWord('preproc_directive', child, lastNameOf(child, text)) : child,
  );
  return [type, ...constants];
}

/** Takes the definition of a type out of the declaration that it is written in: `typedef struct { … } point;`. */
function takeType(node: TreeNode, type: TreeNode, declarators: TreeNode[], { text }: Place): TreeNode[] {
  let name = fieldOf(type, 'name');
  const alias = node.type === 'type_definition' ? declarators.find((one) => one.children.length === 0) : undefined;
  if (!name && alias) type.children = [inField('name', (name = copyOf(alias))), ...type.children];
  // The fields of a struct or union with no name at all are those of the type around it.
  if (!name && type.type !== 'enum_specifier') return declarators.length > 0 ? [] : namedIn(fieldOf(type, 'body'));
  const mention = name ? [inField('type', makeWord('type_identifier', name, textOf(name, text)))] : [];
  const asides = node.children.filter((child) => child.type === 'preproc_arg');
  node.children = node.children.flatMap((child) => (child === type ? mention : asides.includes(child) ? [] : child));
  return withEnumerators({ ...type, field: null, ...spanOf(node), children: [...asides, ...type.children] }, text);
}

/** One declaration for each declarator: `int a, *b;`. */
function split(node: TreeNode): TreeNode[] {
  const starts = node.children.flatMap(({ field, type }, at) =>
    field === 'declarator' && type !== 'gnu_asm_expression' ? at : [],
  );
  if (starts.length === 1) return [node];
  const shared = node.children.slice(0, starts[0]);
  return starts.map((start, at) => ({
    ...node,
    children: [...shared.map(copyOf), ...node.children.slice(start, starts[at + 1])],
  }));
}

/** A member that is defined outside its class or namespace is put in a node of its own, which stands for that. */
function wrapMember(node: TreeNode, text: string): TreeNode {
  const scope = fieldOf(node, 'scope');
  if (!scope) return node;
  const name = lastNameOf(scope, text);
  // Only the header could tell a namespace from a class. A wrong guess changes the symbol's name, and none of its uses.
  const isNamespace =
    /^[a-z_][a-z\d_]*$/.test(name) && scope.type !== 'template_type'
      ? ![`${name}::${name}(`, `${name}::~`, `class ${name} `, `struct ${name} `].some((sign) => text.includes(sign))
      : text.includes(`namespace ${name};`) || text.includes(`namespace ${name} `);
  const isConst = /^[^{]*\)\s*const\b/.test(textOf(node, text));
  return makeNode(isNamespace && !isConst ? 'namespace_definition' : 'linkage_specification', node, [node]);
}

function reshapeDeclaration(node: TreeNode, place: Place): TreeNode[] {
  const type = fieldOf(node, 'type');
  const declarators = node.children.filter(({ field }) => field === 'declarator');
  const isTagged = type !== undefined && SPECIFIER.test(type.type);
  const types = type && hasBody(type) ? takeType(node, type, declarators, place) : [];
  if (declarators.length === 0) return isTagged ? types : [node];
  const tag = isTagged && node.type === 'type_definition' ? textOf(fieldOf(type, 'name'), place.text) : undefined;
  const declarations = split(node).flatMap((one) => {
    // `typedef struct point point;` gives the struct no second name.
    if (tag && textOf(fieldOf(one, 'declarator'), place.text) === tag) return [];
    flatten(one, place);
    return wrapMember(one, place.text);
  });
  return [...types, ...declarations];
}

/** A template's parameters become those of what it defines. */
function reshapeTemplate(node: TreeNode): TreeNode[] {
  const parameters = fieldOf(node, 'parameters');
  const inner = namedIn(node).filter((child) => child !== parameters);
  const first = inner.find(({ type }) => type !== 'requires_clause' && type !== 'preproc_arg');
  if (!parameters || !first) return [];
  const defined = (/^(linkage_specification|namespace_definition)$/.test(first.type) && first.children[0]) || first;
  const before = inner.slice(0, inner.indexOf(first));
  defined.children = [inField(null, parameters), ...before, ...defined.children];
  first.start = defined.start = node.start;
  return inner.slice(before.length);
}

function placeInside(node: TreeNode, place: Place): Place {
  if (node.type === 'compound_statement') return { ...place, inFunction: true, owner: undefined };
  if (!hasBody(node)) return place;
  return {
    ...place,
    inFunction: false,
    owner: place.classes ? lastNameOf(fieldOf(node, 'name'), place.text) : undefined,
  };
}

/** Gives the nodes that take this one's place, in forms that a query can match. */
export function reshape(node: TreeNode, place: Place, parent?: TreeNode): TreeNode[] {
  if (node.children.length === 0 || node.type === 'preproc_arg') return [node];
  if (node.type === 'qualified_identifier') return [reshapePath(node, (part) => reshape(part, place))];
  const inside = placeInside(node, place);
  node.children = node.children.flatMap((child) => reshape(child, inside, node));
  switch (node.type) {
    case 'declaration':
    case 'field_declaration':
    case 'type_definition':
    case 'function_definition':
      return reshapeDeclaration(node, place).map((made) => inField(node.field, made));
    case 'parameter_declaration':
    case 'optional_parameter_declaration':
    case 'variadic_parameter_declaration':
    case 'for_range_loop':
      if (node.children.length === 1 && textOf(node, place.text) === 'void') return [];
      if (!childOf(node, 'abstract_function_declarator')) flatten(node, { ...place, owner: undefined });
      return [node];
    case 'template_declaration':
      return reshapeTemplate(node);
  }
  if (!SPECIFIER.test(node.type)) return [place.classes ? reshapeExpression(node, place.text) : node];
  const name = fieldOf(node, 'name');
  if (name?.type === 'qualified_identifier') name.text = withoutArguments(textOf(name, place.text));
  if (!LISTS.test(parent?.type ?? '')) return [node];
  // `class Name;` only says that the name is a type's.
  return hasBody(node) ? withEnumerators(node, place.text) : [];
}
