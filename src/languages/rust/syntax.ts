import {
  childOf,
  copyOf,
  fieldOf,
  inField,
  makeNode,
  makeWord,
  namedIn,
  type Parse,
  parsePiece,
  textOf,
  type Tree,
  type TreeNode,
} from '../tree.ts';
import { parseArguments, parseGroup, type Source } from './macros.ts';

const TAKES_ATTRIBUTES = /_item$|^(macro_definition|enum_variant|\w+_declaration)$/;
const NAMES_A_FUNCTION = /\b(?:default|(?:de)?serialize_with|skip_serializing_if|getter)\s*=\s*"([\w:]+)"/dg;
const MARKERS = /^(Clone|Copy|Send|Sized|Sync|Unpin)$/;
/** Each level of macros is parsed again, so a deep nest would cost its depth squared. */
const MAX_MACRO_DEPTH = 12;

/** Moves each attribute into the item that it stands before. */
function attachAttributes(parent: TreeNode): void {
  const children: TreeNode[] = [];
  for (const node of parent.children) {
    if (node.type !== 'attribute_item' && node.type !== 'inner_attribute_item' && TAKES_ATTRIBUTES.test(node.type)) {
      const attributes = children.splice(children.findLastIndex(({ type }) => type !== 'attribute_item') + 1);
      node.children = [...attributes, ...node.children];
      node.start = attributes[0]?.start ?? node.start;
    }
    children.push(node);
  }
  parent.children = children;
}

/** `fn f<T>() where T: Bound` becomes `fn f<T: Bound>()`. */
function attachBounds(item: TreeNode, clause: TreeNode, text: string): void {
  const parameters = namedIn(fieldOf(item, 'type_parameters')).filter(({ type }) => type === 'type_parameter');
  clause.children = clause.children.filter((predicate) => {
    const name = textOf(fieldOf(predicate, 'left'), text);
    const parameter = parameters.find((other) => textOf(fieldOf(other, 'name'), text) === name);
    const [bounds, earlier] = [fieldOf(predicate, 'bounds'), fieldOf(parameter, 'bounds')];
    if (!parameter || !bounds) return true;
    if (earlier) earlier.children = [...earlier.children, ...bounds.children];
    else parameter.children = parameter.children.toSpliced(1, 0, bounds);
    return false;
  });
}

/** Gives the parts of `Pair(A, B)`, and of a pattern for it, the names 0 and 1. */
function numberFields(node: TreeNode, type: string, field: string, isPart: (child: TreeNode) => boolean): void {
  let position = 0;
  node.children = node.children.map((child) => {
    if (!isPart(child)) return child;
    // Where a part after `..` stands cannot be told from the pattern.
    if (child.type === 'remaining_field_pattern') position = NaN;
    if (Number.isNaN(position)) return child;
    const name = makeWord('field_identifier', { start: child.start, end: child.start }, String(position++));
    return makeNode(type, child, [inField('name', name), inField(field, child)]);
  });
}

/** Gives `mod name;` a `path`: its `#[path]`, or its name, below the inline modules around it. */
function addModulePath(item: TreeNode, folder: string, text: string): void {
  const name = fieldOf(item, 'name');
  const given = /#\[(?:cfg_attr\([^\]]*,\s*)?path\s*=\s*"([^"]+)"/.exec(textOf(item, text))?.[1];
  const path = folder + (given ?? textOf(name, text).replace(/^r#/, ''));
  item.children = [...item.children, inField('path', makeWord('string_content', name ?? item, path))];
}

/** `impl<R: Read> Ext for R` adds to all that is `Read`, and `impl Iterator` is of the elements that its `Item` names. */
function completeImpl(item: TreeNode, text: string): void {
  const [trait, type] = [fieldOf(item, 'trait'), fieldOf(item, 'type')];
  if (!trait || !type) return;
  const named = (nodes: TreeNode[], name: string) => nodes.find((node) => textOf(fieldOf(node, 'name'), text) === name);
  const replace = (old: TreeNode, made: TreeNode) =>
    (item.children = item.children.map((child) => (child === old ? inField(old.field, made) : child)));
  const bounds = namedIn(fieldOf(named(namedIn(fieldOf(item, 'type_parameters')), textOf(type, text)), 'bounds'));
  const bound = bounds.find((node) => /type(_identifier)?$/.test(node.type) && !MARKERS.test(textOf(node, text)));
  if (bound && textOf(bound, text) !== textOf(trait, text)) replace(type, copyOf(bound));
  const element = fieldOf(named(namedIn(fieldOf(item, 'body')), 'Item'), 'type');
  if (!element || !/(^|::)(Into)?Iterator$/.test(textOf(trait, text))) return;
  const list = inField('type_arguments', makeNode('type_arguments', trait, [inField(null, copyOf(element))]));
  replace(trait, makeNode('generic_type', trait, [inField('type', copyOf(trait)), list]));
}

/** What a macro's rules match is its signature, and what they make is its body. */
function gatherRules(macro: TreeNode): void {
  const rules = macro.children.filter(({ type }) => type === 'macro_rule');
  const patterns = rules.flatMap((rule) => fieldOf(rule, 'left') ?? []);
  for (const rule of rules) rule.children = rule.children.filter(({ field }) => field !== 'left');
  const head = macro.children.filter(({ named, type }) => named && type !== 'macro_rule');
  macro.children = [...head, ...patterns, inField('body', makeNode('declaration_list', macro, rules))];
}

function addNamedFunctions(attribute: TreeNode, { text, parse }: Source): void {
  const paths = [...textOf(attribute, text).matchAll(NAMES_A_FUNCTION)].flatMap(
    (found) => parsePiece(parse, 'fn f(){…}', found[1] ?? '', attribute.start + (found.indices?.[1]?.[0] ?? 0)) ?? [],
  );
  attribute.children = [...attribute.children, ...paths];
}

function reshape(node: TreeNode, source: Source, folder: string, macros: number): void {
  const { text } = source;
  let [inside, depth] = [folder, macros];
  switch (node.type) {
    case 'macro_invocation':
      if (depth++ < MAX_MACRO_DEPTH) parseArguments(source, node);
      break;
    case 'macro_definition':
      gatherRules(node);
      break;
    case 'macro_rule': {
      const body = fieldOf(node, 'right');
      if (body && depth++ < MAX_MACRO_DEPTH) parseGroup(source, body);
      break;
    }
    case 'attribute_item':
      return addNamedFunctions(node, source);
    case 'mod_item':
      if (fieldOf(node, 'body')) inside += `${textOf(fieldOf(node, 'name'), text)}/`;
      else addModulePath(node, folder, text);
      break;
    case 'ordered_field_declaration_list':
      // These fields are the signature of a constructor, and no body.
      node.field = null;
      numberFields(node, 'field_declaration', 'type', ({ field }) => field === 'type');
      break;
    case 'tuple_struct_pattern':
      if (/^(\w+::)*(Some|Ok|Err)$/.test(textOf(fieldOf(node, 'type'), text))) break;
      numberFields(node, 'field_pattern', 'pattern', ({ named, type, field }) => !field && (named || type === '_'));
      break;
    case 'enum_item':
      for (const variant of namedIn(fieldOf(node, 'body'))) {
        // A variant with fields is a type of its own, made from its enum.
        const type = inField('type', makeWord('type_identifier', variant, textOf(fieldOf(node, 'name'), text)));
        if (fieldOf(variant, 'body')) variant.children = [...variant.children, type];
      }
      break;
  }
  const clause = childOf(node, 'where_clause');
  if (clause) attachBounds(node, clause, text);
  if (node.type === 'impl_item') completeImpl(node, text);
  if (!TAKES_ATTRIBUTES.test(node.type) && childOf(node, 'attribute_item')) attachAttributes(node);
  for (const child of node.children)
    if (child.named && child.children.length > 0) reshape(child, source, inside, depth);
}

/** `r#type` is the name `type`. */
function unescapeNames(node: TreeNode, text: string): void {
  const name = node.type.endsWith('identifier') ? textOf(node, text) : '';
  if (name.includes('r#')) node.text = name.replaceAll('r#', '');
  for (const child of node.children) unescapeNames(child, text);
}

/** Parses a file, and puts side by side what the query must see together. */
export function parseRust(text: string, parse: Parse): Tree {
  const tree = parse(text);
  reshape(tree.root, { text, parse }, '', 0);
  if (/\br#\w/.test(text)) unescapeNames(tree.root, text);
  return tree;
}
