import { inField, makeNode, makeWord, type Span, type TreeNode } from '../tree.ts';
import { type Aside, asideOf, leafOf, looseCode, spanOf } from './loose-code.ts';
import { isWord, type Token } from './tokens.ts';

interface Branch {
  /** Where its tokens start among those kept, and its directives among the asides. */
  from: number;
  asides: number;
  dead: boolean;
}

function includeOf([hash, , first, ...rest]: Token[]): TreeNode | undefined {
  if (!hash || !first || !/^["<]/.test(first.text)) return undefined;
  const span = spanOf(first, rest.at(-1));
  // The quotes are taken off later; angle brackets stay, since they change where the file is sought.
  const path = first.text === '<' ? `"<${rest.map(({ text }) => text).join('')}"` : first.text;
  return makeNode('preproc_include', spanOf(hash, span), [inField('path', makeWord('string_literal', span, path))]);
}

function macroOf([hash, , name, ...rest]: Token[]): TreeNode | undefined {
  if (!hash || !name || !isWord(name.text)) return undefined;
  const children = [inField('name', makeWord('identifier', name, name.text))];
  const close = rest[0]?.text === '(' && rest[0].start === name.end ? rest.findIndex(({ text }) => text === ')') : -1;
  if (close > 0) {
    const parameters = rest
      .slice(0, close)
      .filter(({ text }, at) => text === '...' || (isWord(text) && rest[at + 1]?.text !== '...'))
      .map((token) => (token.text === '...' ? leafOf(token) : makeWord('identifier', token, token.text)));
    children.push(inField('parameters', makeNode('preproc_params', spanOf(name, rest[close]), parameters)));
  }
  const [span, body] = [spanOf(hash, rest.at(-1) ?? name), looseCode(rest.slice(close + 1))];
  children.push(
    inField('value', body.length > 0 ? makeNode('preproc_arg', span, body) : makeWord('preproc_arg', span, '')),
  );
  return makeNode(close > 0 ? 'preproc_function_def' : 'preproc_def', span, children);
}

/** Whether these tokens leave the parser where it was, so that another branch can follow them. */
function isWhole(tokens: Token[]): boolean {
  const count = (bracket: string) => tokens.filter(({ text }) => text === bracket).length;
  return count('{') === count('}') && count('(') === count(')') && /^[;},:]$/.test(tokens.at(-1)?.text ?? ';');
}

/**
 * Takes the directives out of a file's tokens. Every branch of a conditional is kept, since each is some platform's code,
 * except `#if 0`. Where the branches are rival beginnings of one construct, the parser sees only the first.
 */
export function separateDirectives(tokens: readonly Token[]): { code: Token[]; asides: Aside[] } {
  const code: Token[] = [];
  const asides: Aside[] = [];
  const open: Branch[][] = [];
  let guard: string | undefined;

  function endBranch(branch: Branch | undefined): void {
    if (!branch?.dead) return;
    const dead = code.splice(branch.from);
    for (const aside of asides.slice(branch.asides)) aside.node = undefined;
    if (dead[0]) asides.push({ ...spanOf(dead[0], dead.at(-1)), node: undefined });
  }

  function endConditional(branches: Branch[], next: Token | undefined): void {
    if (branches.length < 2) return;
    const parts = branches
      .map(({ from }, at) => code.slice(from, branches[at + 1]?.from))
      .filter(({ length }) => length > 0);
    // After `if (…)` there is room for one statement before an `else`.
    const isCrowded = next?.text === 'else' && code[(branches[0]?.from ?? 0) - 1]?.text === ')';
    if (parts.every(isWhole) && !isCrowded) return;
    for (const part of parts.slice(1)) {
      code.length -= part.length;
      asides.push(asideOf(part));
    }
  }

  function read(line: Token[], span: Span, next: Token | undefined): void {
    const [word = '', argument] = [line[1]?.text, line[2]?.text];
    if (/^(el|endif)/.test(word)) endBranch(open.at(-1)?.at(-1));
    if (word === 'endif') endConditional(open.pop() ?? [], next);
    const isGuard = word === 'define' && argument === guard && line.length === 3;
    guard = word === 'ifndef' && asides.length + code.length === 0 ? argument : undefined;
    if (word === 'define') asides.push({ ...span, node: isGuard ? undefined : macroOf(line), place: 'top' });
    else if (/^(include|import)/.test(word) && includeOf(line))
      asides.push({ ...span, node: includeOf(line), place: 'top' });
    else {
      const uses = /^(if|elif|undef)/.test(word) ? looseCode(line.slice(2)) : line.slice(2).map(leafOf);
      asides.push({ ...span, node: makeNode('preproc_arg', span, [...line.slice(1, 2).map(leafOf), ...uses]) });
    }
    if (word.startsWith('if')) open.push([]);
    const dead = /^(el)?if$/.test(word) && argument === '0' && line.length === 3;
    if (/^(if|el)/.test(word)) open.at(-1)?.push({ from: code.length, asides: asides.length, dead });
  }

  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at];
    if (!token) break;
    if (token.text !== '#' || tokens[at - 1]?.line === token.line) {
      code.push(token);
      continue;
    }
    const from = at;
    while (tokens[at + 1]?.line === token.line) at++;
    read(tokens.slice(from, at + 1), spanOf(token, tokens[at]), tokens[at + 1]);
  }
  return { code, asides };
}
