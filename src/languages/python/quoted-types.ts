import { childOf, type Parse, parsePiece, textOf, type Tree, type TreeNode } from '../tree.ts';

/** A quoted generic type or union, where an annotation may stand. Most files have none, and keep their tree. */
const MAY_HAVE_ONE = /(?:->|\w:|\w\[) ?(?:[\w.]+, )?["'][A-Za-z_][\w.]*(?:\[[\w[."']| \| \w)/;
const HOLDS_VALUES = /^[\w.]*(?:Literal|Annotated)\[/;

/** Reads `"list[Cart] | None"` in an annotation as if it had no quotes. */
export function unquoteTypes(text: string, parse: Parse): Tree | undefined {
  if (!MAY_HAVE_ONE.test(text)) return undefined;
  const tree = parse(text);
  function visit(node: TreeNode, inType: boolean): TreeNode {
    if (inType && HOLDS_VALUES.test(textOf(node, text))) return node;
    const content = inType && node.type === 'string' ? childOf(node, 'string_content') : undefined;
    const [unquoted] = (content && parsePiece(parse, 'x = (…)', textOf(content, text), content.start)) ?? [];
    if (unquoted) return { ...unquoted, field: node.field };
    if (node.children.length > 0)
      node.children = node.children.map((child) => visit(child, inType || node.type === 'type'));
    return node;
  }
  return { ...tree, root: visit(tree.root, false) };
}
