import type { TreeNode } from '../tree.ts';
import { type Aside, asideOf } from './loose-code.ts';
import type { Scan } from './macro-scan.ts';

/** Where the innermost errors start. A token that the parser had to make up has no width. */
function errorsIn(node: TreeNode): number[] {
  const inner = node.children.flatMap(errorsIn);
  return inner.length === 0 && (node.type === 'ERROR' || node.start === node.end) ? [node.start] : inner;
}

/** The tokens of the statement around a position, if it ends in a semicolon and holds no braces. */
function statementAt(scan: Scan, at: number): [from: number, to: number] | undefined {
  const isInside = (position: number) => !/^[;{}]?$/.test(scan.text(position));
  let [from, to] = [at, at];
  while (isInside(from - 1)) from--;
  while (isInside(to)) to++;
  const count = (text: string) => scan.tokens.slice(from, to).filter((token) => token.text === text).length;
  const isWhole = scan.text(to) === ';' && from < to && count('(') === count(')');
  return isWhole && !/^(else|while|public|protected|private)$/.test(scan.text(from)) ? [from, to] : undefined;
}

/**
 * The parser's recovery from one odd statement can swallow a brace, and so move all that follows into the wrong scope.
 * This sets aside the statements that hold errors, for a second try. Nothing if there are none.
 */
export function withoutFaultyStatements(scan: Scan, root: TreeNode, asides: readonly Aside[]): Aside[] | undefined {
  const faulty = new Map<number, Aside>();
  let at = 0;
  for (const offset of errorsIn(root)) {
    while ((scan.tokens[at]?.end ?? Infinity) < offset) at++;
    const [from, to] = statementAt(scan, at) ?? [];
    if (from !== undefined && !faulty.has(from)) faulty.set(from, asideOf(scan.tokens.slice(from, to)));
  }
  if (faulty.size === 0) return undefined;
  const all = [...faulty.values(), ...asides].sort((a, b) => a.start - b.start);
  const added = new Set(faulty.values());
  let covered = 0;
  return all.filter((aside) => {
    if (!added.has(aside)) return aside.end > covered || aside.place === 'top';
    covered = aside.end;
    return true;
  });
}
