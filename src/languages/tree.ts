/** A syntax node, as a dialect that reshapes its tree sees it. `parent` is set afterwards. */
export interface TreeNode {
  type: string;
  named: boolean;
  field: string | null;
  start: number;
  end: number;
  /** Stands in for the source, in a node that the source does not spell. */
  text?: string | undefined;
  /** Replace the list to change it: all leaves share one. */
  children: TreeNode[];
}

export interface Tree {
  root: TreeNode;
  complete: boolean;
}

export type Parse = (text: string) => Tree;

export interface Span {
  start: number;
  end: number;
}

export const makeNode = (type: string, { start, end }: Span, children: TreeNode[] = []): TreeNode => ({
  type,
  named: true,
  field: null,
  start,
  end,
  children,
});

export const makeWord = (type: string, span: Span, text: string): TreeNode => ({ ...makeNode(type, span), text });

export function inField(field: string | null, node: TreeNode): TreeNode {
  node.field = field;
  return node;
}

export const copyOf = (node: TreeNode): TreeNode => ({ ...node, children: node.children.map(copyOf) });

export const fieldOf = (node: TreeNode | undefined, field: string): TreeNode | undefined =>
  node?.children.find((child) => child.field === field);

export const childOf = (node: TreeNode | undefined, type: string): TreeNode | undefined =>
  node?.children.find((child) => child.type === type);

export const namedIn = (node: TreeNode | undefined): TreeNode[] => node?.children.filter(({ named }) => named) ?? [];

export const textOf = (node: TreeNode | undefined, source: string): string =>
  node ? (node.text ?? source.slice(node.start, node.end)) : '';

function shift(node: TreeNode, by: number): void {
  node.start += by;
  node.end += by;
  for (const child of node.children) shift(child, by);
}

/**
 * Parses a piece of a file that starts at `start`, put in place of the `…` in `frame`. Gives the outermost nodes that lie
 * within the piece, at their places in the file, or nothing if the piece does not fit the frame.
 */
export function parsePiece(parse: Parse, frame: string, piece: string, start: number): TreeNode[] | undefined {
  const from = frame.indexOf('…');
  const { root, complete } = parse(frame.slice(0, from) + piece + frame.slice(from + 1));
  if (!complete) return undefined;
  const within = (node: TreeNode): TreeNode[] =>
    node.start >= from && node.end <= from + piece.length ? [node] : node.children.flatMap(within);
  const nodes = root.children.flatMap(within);
  for (const node of nodes) shift(inField(null, node), start - from);
  return nodes;
}

/** By a node's type, what takes its place. A rule may change the node and return nothing. */
export type Rewrites = Record<string, (node: TreeNode, source: string) => TreeNode | void>;

/** A `Dialect.parse` that applies rules to the grammar's tree, from the leaves up. */
export const rewriting =
  (rules: Rewrites) =>
  (source: string, parse: Parse): Tree => {
    function rewrite(node: TreeNode): TreeNode {
      if (node.children.length > 0) node.children = node.children.map(rewrite);
      const { field } = node;
      return inField(field, (node.named && rules[node.type]?.(node, source)) || node);
    }
    const { root, complete } = parse(source);
    return { root: rewrite(root), complete };
  };

export const nodesBelow = (node: TreeNode): TreeNode[] =>
  node.children.flatMap((child) => [child, ...nodesBelow(child)]);
