import { fieldOf, makeWord, type Parse, parsePiece, textOf, type TreeNode } from '../tree.ts';

const [LIST, BLOCK, PATTERN] = ['fn f(){f(…\n)}', 'fn f(){…\n}', 'fn f(){match f{…\n=>f}}'];
const SEPARATORS = new Set([',', ';', '=>']);
const STARTS_A_CHAIN = new Set(['identifier', 'self', 'super', 'crate', 'metavariable']);
const GROUPS = new Set(['token_tree', 'token_repetition']);
/** Only a constant can be a symbol: `{MAX}` or `{MAX:>4}`. */
const CONSTANT_IN_FORMAT = /(?<!\{)\{([A-Z][A-Z\d_]+)[:}]/g;

export interface Source {
  text: string;
  parse: Parse;
}

function parseTokens({ text, parse }: Source, frame: string, tokens: TreeNode[]): TreeNode[] | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last ? parsePiece(parse, frame, text.slice(first.start, last.end), first.start) : [];
}

/** The position after `a::b(c).d!(e)?.f`, which starts at `from`. */
function endOfChain({ text }: Source, tokens: TreeNode[], from: number): number {
  const opens = (at: number) => (tokens[at]?.type === 'token_tree' ? text[tokens[at].start] : undefined);
  for (let at = from + 1; ;) {
    const type = tokens[at]?.type ?? '';
    if ((type === '::' || type === '.') && /^\w+$/.test(textOf(tokens[at + 1], text))) at += 2;
    else if (type === '!' && opens(at + 1)) at += 2;
    else if (type === '?' || opens(at) === '(') at += 1;
    else return at;
  }
}

/** In tokens of a macro's own syntax, finds the paths and calls. */
function parseChains(source: Source, tokens: TreeNode[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token) break;
    const before = tokens[at - 1]?.type ?? '';
    // A name after one of these is being defined, or is a member of something that cannot be told.
    const follows = /^(fn|let|mut|struct|enum|const|static|\.|::|'|\$)$/.test(before) || tokens[at + 1]?.type === ':';
    const end = STARTS_A_CHAIN.has(token.type) && !follows ? endOfChain(source, tokens, at) : at + 1;
    const chain = end > at + 1 ? parseTokens(source, LIST, tokens.slice(at, end)) : undefined;
    if (chain) at = end - 1;
    else if (GROUPS.has(token.type) && before !== '#') parseGroup(source, token);
    else if (follows || before === '#') token.named = false;
    nodes.push(...(chain ?? [token]));
  }
  return nodes;
}

function parseParts(source: Source, tokens: TreeNode[]): TreeNode[] {
  const nodes: TreeNode[] = [];
  let from = 0;
  for (let at = 0; at <= tokens.length; at++) {
    if (at < tokens.length && !SEPARATORS.has(tokens[at]?.type ?? '')) continue;
    const part = tokens.slice(from, at);
    nodes.push(...(parseTokens(source, BLOCK, part) ?? parseChains(source, part)), ...tokens.slice(at, at + 1));
    from = at + 1;
  }
  return nodes;
}

/** Replaces the tokens between a pair of brackets by the code that they spell, as far as they spell any. */
export function parseGroup(source: Source, group: TreeNode): void {
  const open = group.type === 'token_tree' ? 0 : 1;
  const close = group.children.findLastIndex(({ type }) => type === ')' || type === ']' || type === '}');
  const tokens = group.children.slice(open + 1, close);
  const frames = group.children[0]?.type === '{' ? [BLOCK, LIST] : [LIST, BLOCK];
  let nodes: TreeNode[] | undefined;
  for (const frame of frames) nodes ??= parseTokens(source, frame, tokens);
  // The last item of `thread_local!(static A: T = a)` has no semicolon.
  const [first, last] = [tokens[0], tokens.at(-1)];
  if (first && last && tokens.some(({ type }) => type === 'static'))
    nodes ??= parsePiece(source.parse, BLOCK, `${source.text.slice(first.start, last.end)};`, first.start);
  nodes ??= parseParts(source, tokens);
  group.children = [...group.children.slice(0, open + 1), ...nodes, ...group.children.slice(close)];
}

function parseMatches(source: Source, group: TreeNode): boolean {
  const comma = group.children.findIndex(({ type }) => type === ',');
  const tokens = group.children.slice(comma + 1, group.children.at(-2)?.type === ',' ? -2 : -1);
  const value = comma > 0 && parseTokens(source, LIST, group.children.slice(1, comma));
  const pattern = value && parseTokens(source, PATTERN, tokens);
  if (value && pattern) group.children = [...value, ...pattern];
  return Boolean(pattern);
}

function constantsIn(literal: TreeNode, text: string): TreeNode[] {
  return [...textOf(literal, text).matchAll(CONSTANT_IN_FORMAT)].map(({ index, 1: name = '' }) => {
    const start = literal.start + index + 1;
    return makeWord('identifier', { start, end: start + name.length }, name);
  });
}

/** The grammar leaves a macro's arguments as tokens. Most are ordinary expressions or items. */
export function parseArguments(source: Source, invocation: TreeNode): void {
  const group = invocation.children.at(-1);
  if (group?.type !== 'token_tree') return;
  const name = textOf(fieldOf(invocation, 'macro'), source.text).replace(/^.*::/, '');
  if (/^(\w*quote\w*|stringify|cfg)$/.test(name)) return void (group.named = false);
  if (!(/^(\w*assert_)?matches$/.test(name) && parseMatches(source, group))) parseGroup(source, group);
  group.children = group.children.flatMap((node) =>
    node.type === 'string_literal' ? [node, ...constantsIn(node, source.text)] : node,
  );
}
