import { inField, makeNode, makeWord, type Span, type TreeNode } from '../tree.ts';
import { isName, partnersOf, PRIMITIVES, type Token } from './tokens.ts';

/** Calls that are nested deeper are read as plain names, which keeps the tree inside the stack. */
const MAX_CALL_DEPTH = 100;

export const spanOf = (first: Span, last: Span = first): Span => ({ start: first.start, end: last.end });
/** No tree says what these tokens mean, so not even a parenthesis among them is mere layout. */
export const leafOf = (token: Token): TreeNode => ({
  ...makeWord(token.text === '...' ? '...' : 'token', token, token.text),
  named: false,
});

function memberOf(object: TreeNode, operator: Token, name: Token): TreeNode {
  const [type, left, right] =
    operator.text === '::' ? ['qualified_identifier', 'scope', 'name'] : ['field_expression', 'argument', 'field'];
  const word = inField(right, makeWord('field_identifier', name, name.text));
  return makeNode(type, spanOf(object, name), [inField(left, object), leafOf(operator), word]);
}

/**
 * Finds the names, members and calls in tokens that need not be a whole expression or statement, such as the body of a
 * macro. Gives the nodes that the grammar has for them, and every other token as a leaf.
 */
export function looseCode(tokens: readonly Token[]): TreeNode[] {
  const partners = partnersOf(tokens);
  const textAt = (at: number) => tokens[at]?.text ?? '';

  function argumentsAt(open: number, span: Span, depth: number): TreeNode {
    const list: TreeNode[] = [];
    const close = partners[open] ?? open;
    for (let from = open + 1, at = from; at <= close && close > open + 1; at = (partners[at] ?? at) + 1) {
      if (at < close && textAt(at) !== ',') continue;
      list.push(makeNode('preproc_arg', spanOf(tokens[from] ?? span, tokens[at - 1]), read(from, at, depth + 1)));
      from = at + 1;
    }
    return makeNode('argument_list', span, list);
  }

  function read(from: number, to: number, depth: number): TreeNode[] {
    const nodes: TreeNode[] = [];
    for (let at = from; at < to; at++) {
      const [token, next, last] = [tokens[at], tokens[at + 1], nodes.at(-1)];
      if (!token) break;
      const close = tokens[partners[at] ?? at] ?? token;
      const joins = /^(\.|->)$/.test(token.text) || (token.text === '::' && last?.named);
      if (joins && next && isName(next.text)) {
        // A member of something that is not read here, such as a cast, is still noted by its name.
        const object = (last?.named && nodes.pop()) || makeWord('preproc_arg', token, '');
        nodes.push(memberOf(object, token, next));
        at++;
      } else if (token.text === '(' && last?.named && close !== token && depth < MAX_CALL_DEPTH) {
        const list = inField('arguments', argumentsAt(at, spanOf(token, close), depth));
        nodes.splice(-1, 1, makeNode('call_expression', spanOf(last, close), [inField('function', last), list]));
        at = partners[at] ?? at;
      } else {
        const before = textAt(at - 1);
        const declared = (isName(before) || PRIMITIVES.has(before)) && next?.text !== '(';
        const used = isName(token.text) && !declared && before !== '##' && next?.text !== '##';
        nodes.push(used ? makeWord('identifier', token, token.text) : leafOf(token));
      }
    }
    return nodes;
  }
  return read(0, tokens.length, 0);
}

/** Tokens that the parser does not see. They are put back into the tree afterwards. */
export interface Aside extends Span {
  node: TreeNode | undefined;
  /** What the parser sees in their place, if not blanks. */
  standIn?: string | undefined;
  /** `next`: it is part of the declaration that follows. `top`: it belongs to the file, wherever it stands. */
  place?: 'next' | 'top' | undefined;
}

export function asideOf(tokens: readonly Token[], place?: Aside['place'], standIn?: string): Aside {
  const span = spanOf(tokens[0] ?? { start: 0, end: 0 }, tokens.at(-1));
  return { ...span, node: makeNode('preproc_arg', span, looseCode(tokens)), place, standIn };
}
