import type { Extraction, SyntaxNode } from './drafts.ts';

/** What formatters add and remove. The shape of the tree says all that they say. */
const LAYOUT = new Set([',', ';', '(', ')', '"', "'", '\n', '\0', 'string_end', 'empty_statement']);
const ONLY_GROUPS = /^parenthesized_|^formal_parameters$|^required_parameter$/;
/** Nodes whose text may hold more than their children. */
const TEXTUAL = /content|fragment|literal$|heredoc|^text$/;

/** Writes a node's tokens and structure, so that two texts which differ only in layout give the same. */
export function writeTokens(
  extraction: Extraction,
  node: SyntaxNode,
  tokens: string[],
  skip: (node: SyntaxNode) => boolean,
): void {
  if (LAYOUT.has(node.type) || skip(node)) return;
  const text = () => extraction.textOf(node);
  if (node.type === 'string_start') return void tokens.push(text().replace(/["'u]/gi, '').toLowerCase());
  if (node.children.length === 0) {
    const token = node.type === 'jsx_text' ? text().trim().replace(/\s+/g, ' ') : text();
    if (token) tokens.push(token);
    return;
  }
  if (TEXTUAL.test(node.type) && /string|char|heredoc|text/.test(node.type)) return void tokens.push(text());
  const length = tokens.length;
  const marked = !ONLY_GROUPS.test(node.type);
  if (marked) tokens.push(node.type);
  for (const child of node.children) writeTokens(extraction, child, tokens, skip);
  // A statement that held nothing but another symbol, or an import, leaves no trace.
  if (marked && tokens.length === length + 1 && node.children.some((child) => skip(child) || child.children.length > 0))
    tokens.pop();
  else if (marked) tokens.push('end');
}
