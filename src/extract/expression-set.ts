import type { Expression, ExpressionId } from '../model/facts.ts';

const mix = (hash: number, value: number) => Math.imul(hash ^ value, 0x01000193);

function hashOf(expression: Expression): number {
  let hash = expression[0].length;
  for (let at = 1; at < expression.length; at++) {
    const part = expression[at] ?? 0;
    if (typeof part === 'number') hash = mix(hash, part);
    else for (let letter = 0; letter < part.length; letter++) hash = mix(hash, part.charCodeAt(letter));
  }
  // Small enough for the engine to keep as an integer.
  return hash >> 2;
}

function equal(a: Expression, b: Expression | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** A list that holds each expression once. `add` gives its position. */
export function expressionSet(): { list: Expression[]; add: (expression: Expression) => ExpressionId } {
  const list: Expression[] = [];
  const newest = new Map<number, ExpressionId>();
  /** For each expression, the one before it with the same hash. */
  const earlier: ExpressionId[] = [];
  function add(expression: Expression): ExpressionId {
    const hash = hashOf(expression);
    const head = newest.get(hash) ?? -1;
    for (let id = head; id >= 0; id = earlier[id] ?? -1) if (equal(expression, list[id])) return id;
    newest.set(hash, list.length);
    earlier.push(head);
    return list.push(expression) - 1;
  }
  return { list, add };
}
