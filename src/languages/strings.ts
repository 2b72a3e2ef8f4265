import type { ParsedNode, Syntax } from './topic-reader.ts';

const STRING = /^(?:\w*string(?:_literal|_expression)?|heredoc(?:_body)?|text_block|simple_symbol|regex)$/;
const JOINS = /^(?:binary|infix)_(?:expression|operator)$|^binary$|^concatenated_string$/;
const QUOTED = /^(?:[A-Za-z@$]{0,2}#*)("""|'''|["'`/])([^]*)\1[#a-z]*$|^:(\w+)$/;

/** Every node of every file is asked about, and there are only a few hundred types. */
const CANDIDATES = new Map<string, boolean>();
function mayBeString(type: string): boolean {
  let may = CANDIDATES.get(type);
  if (may === undefined) CANDIDATES.set(type, (may = STRING.test(type) || JOINS.test(type)));
  return may;
}

/** What stands in a text for a part that is computed. */
export const COMPUTED = '\0';

function contentOf(syntax: Syntax, node: ParsedNode): string {
  const text = syntax.textOf(node);
  const [, , quoted, symbol] = QUOTED.exec(text) ?? [];
  return quoted ?? symbol ?? text;
}

function isJoin(node: ParsedNode): boolean {
  const joins = (child: ParsedNode) => child.named || child.type === '+' || child.type === '.';
  return JOINS.test(node.type) && node.children.every(joins);
}

/** The string literals below a node, without quotes. A sum of strings and other values is one string. */
export function stringsIn(syntax: Syntax, root: ParsedNode): { text: string; node: ParsedNode }[] {
  const found: { text: string; node: ParsedNode }[] = [];
  const stack = root.named ? [root] : [];
  function join(node: ParsedNode): string {
    if (isJoin(node)) return node.children.flatMap((child) => (child.named ? join(child) : [])).join('');
    if (STRING.test(node.type) && node.type !== 'concatenated_string') return contentOf(syntax, node);
    stack.push(node);
    return COMPUTED;
  }
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (mayBeString(node.type) && (isJoin(node) || STRING.test(node.type))) found.push({ text: join(node), node });
    else for (const child of node.children) if (child.named) stack.push(child);
  }
  return found.filter(({ text }) => /[^\0]/.test(text)).sort((a, b) => a.node.start - b.node.start);
}
