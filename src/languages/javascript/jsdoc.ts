import { fieldOf, makeNode, makeWord, type Parse, type Span, textOf, type Tree, type TreeNode } from '../tree.ts';

const HAS_TYPES = /@(?:param|returns?|type|typedef) \{|@import /;
const COMMENT = /\/\*\*[^]*?\*\//g;
const TAG = /@(param|returns?|type|typedef) \{([^{}\n]+)\}(?:[ \t]+\[?([\w$]+)(?![\w$.]))?/g;
const IMPORT = /@import \{([^{}]+)\} from (['"][^'"\n]+['"])/g;
const FUNCTION = /^(?:(?:generator_)?function(?:_declaration|_expression)?|arrow_function|method_definition)$/;
const HOLDS_VALUE = /^(?:variable_declarator|field_definition|assignment_expression)$/;
const LEADS_ON = /^(?:export_statement|lexical_declaration|variable_declaration|expression_statement)$/;

const memberOf = (object: TreeNode, name: string, at: Span) =>
  makeNode('doc_member', at, [object, makeWord('doc_word', at, name)]);
const moduleOf = (source: string, at: Span) => makeNode('doc_module', at, [makeWord('doc_word', at, source)]);

/** Names, lists, promises and imported types are read. Anything else may be any value. */
function alternative(written: string, at: Span): TreeNode[] {
  const type = written.trim().replace(/^[?!]|[?=]$/g, '');
  if (type === 'null' || type === 'undefined' || type === 'void') return [];
  const [, listed, wrapper, argument] = /^([\w$.]+)\[\]$|^(Array|Set|Promise)\.?<([\w$.]+)>$/.exec(type) ?? [];
  const inner = listed ?? argument;
  if (inner) return wrapper === 'Promise' ? alternative(inner, at) : [makeNode('doc_list', at, alternative(inner, at))];
  const [, source, member] = /^import\((['"][^'"]+['"])\)(?:\.([\w$]+))?$/.exec(type) ?? [];
  if (source) return [member ? memberOf(moduleOf(source, at), member, at) : moduleOf(source, at)];
  return [/^[\w$]+(?:\.[\w$]+)*$/.test(type) ? makeWord('doc_path', at, type) : makeNode('doc_unknown', at)];
}

function typeOf(written: string, at: Span): TreeNode {
  const parts = /[<(].*\|/.test(written) ? [written] : written.split('|');
  return makeNode(
    'doc_type',
    at,
    parts.flatMap((part) => alternative(part, at)),
  );
}

const typedef = (name: string, type: TreeNode) =>
  makeNode('doc_typedef', type, [makeWord('doc_word', type, name), type]);

/** The outermost node that starts at an offset. */
function nodeAt(node: TreeNode, offset: number): TreeNode | undefined {
  const child = node.children.find(({ end }) => end > offset);
  return !child || child.start === offset ? child : nodeAt(child, offset);
}

/** What a comment before a statement speaks of: a variable or field, and a function. */
function subjectsOf(statement: TreeNode | undefined): { holder: TreeNode | undefined; callable: TreeNode | undefined } {
  let node = statement;
  while (node && LEADS_ON.test(node.type)) node = node.children.find(({ named }) => named);
  const value = node && FUNCTION.test(node.type) ? node : (fieldOf(node, 'value') ?? fieldOf(node, 'right'));
  const callable = value && FUNCTION.test(value.type) ? value : undefined;
  // A literal with members of its own says more than its declared type.
  return {
    holder: node && HOLDS_VALUE.test(node.type) && !callable && value?.type !== 'object' ? node : undefined,
    callable,
  };
}

function addParameterType(callable: TreeNode | undefined, name: string, type: TreeNode, text: string): void {
  const list = fieldOf(callable, 'parameters');
  const at = list?.children.findIndex((child) => textOf(fieldOf(child, 'left') ?? child, text) === name) ?? -1;
  if (list && at >= 0) list.children = list.children.toSpliced(at + 1, 0, type);
}

/** Puts the types of JSDoc comments into the tree, where TypeScript would have them. */
export function withDocumentedTypes(text: string, parse: Parse): Tree | undefined {
  if (!HAS_TYPES.test(text)) return undefined;
  const tree = parse(text);
  const typedefs: TreeNode[] = [];
  // Nodes are added once all are found, since the search needs each list of children in the order of the text.
  const additions: (() => void)[] = [];
  const space = /\s*/y;
  for (const { 0: comment, index: start } of text.matchAll(COMMENT)) {
    space.lastIndex = start + comment.length;
    space.test(text);
    const { holder, callable } = subjectsOf(nodeAt(tree.root, space.lastIndex));
    for (const { 0: whole, 1: tag, 2: written = '', 3: name = '', index } of comment.matchAll(TAG)) {
      const type = typeOf(written, { start: start + index, end: start + index + whole.length });
      const [target, child] = tag === 'type' ? [holder, type] : [callable, makeNode('doc_result', type, [type])];
      if (tag === 'typedef') typedefs.push(...(name && written.startsWith('import(') ? [typedef(name, type)] : []));
      else if (tag === 'param') additions.push(() => addParameterType(callable, name, type, text));
      else if (target) additions.push(() => void (target.children = [...target.children, child]));
    }
    for (const { 1: names = '', 2: source = '', index } of comment.matchAll(IMPORT)) {
      const at = { start: start + index, end: start + index + 1 };
      for (const [, name = '', alias] of names.matchAll(/([\w$]+)(?: as ([\w$]+))?/g))
        typedefs.push(typedef(alias ?? name, makeNode('doc_type', at, [memberOf(moduleOf(source, at), name, at)])));
    }
  }
  for (const add of additions) add();
  tree.root.children = [...tree.root.children, ...typedefs];
  return tree;
}
