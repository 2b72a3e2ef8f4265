import { hole } from '../spelling.ts';
import type { Call } from './calls.ts';
import { bare, CALLS, fieldIn, MEMBERS, NAMES, type Node, partsOf, STRINGS } from './nodes.ts';

/** What this needs of the file that an expression stands in. */
interface Code {
  language: string;
  textOf(node: Node): string;
  callAt(node: Node | undefined): Call | undefined;
  valueOf(variable: Node): Node | undefined;
}

const FRAME = /^(string_(start|end)|interpolation_(start|brace|quote)|heredoc_end|raw_string_(start|end))$/;
const CONTENT = /content$|fragment$|^escape_sequence$/;
const FORMATS = /^([fF]ormat|formatted|[sS]printf)$/;
const PERCENT = /%(\(\w+\))?[-+0-9.]*[sdvqfx]/g;
const BRACES = /(?<!\$)\{\w*\}/g;
/** Enough for a base address, a prefix and a path, each in a variable of its own. */
const MOST_STEPS = 4;
/** Longer strings are documents, and variables that double each other must not fill the memory. */
const MOST_CHARACTERS = 20_000;

function holeFor(code: Code, node: Node): string {
  const isName = NAMES.has(node.type) || MEMBERS.has(node.type);
  return hole(isName ? /\w*$/.exec(code.textOf(node).slice(-80))?.[0] : '');
}

const partOf = (code: Code, node: Node, steps: number) => stringOf(code, node, steps) ?? holeFor(code, node);

function literalOf(code: Code, node: Node, steps: number): string {
  const parts = partsOf(node).filter(({ type }) => !FRAME.test(type));
  if (parts.length === 0) return /^\w*@?["'`]+(.*?)["'`]*$/s.exec(code.textOf(node))?.[1] ?? '';
  if (code.language === 'kotlin')
    return code
      .textOf(node)
      .replace(/^"+|"+$/g, '')
      .replace(/\$(\w+)/g, '${$1}');
  const pieces = parts.map((part) => {
    if (CONTENT.test(part.type)) return code.textOf(part);
    const isWrapper = part.type === 'interpolation' || part.type === 'template_substitution';
    return partOf(code, (isWrapper && partsOf(part).find(({ type }) => !FRAME.test(type))) || part, steps);
  });
  return pieces.join('');
}

function filled(code: Code, format: string | undefined, slots: RegExp, values: Node[], steps: number) {
  let next = 0;
  return format?.replace(slots, () => {
    const value = values[next++];
    return value ? partOf(code, value, steps) : hole();
  });
}

function operationOf(code: Code, node: Node, steps: number): string | undefined {
  const [left, right] = [fieldIn(node, 'left'), fieldIn(node, 'right')];
  if (!left || !right) return undefined;
  const operator = operatorOf(code, node);
  const first = stringOf(code, left, steps);
  if (operator === '%') return filled(code, first, PERCENT, right.type === 'tuple' ? partsOf(right) : [right], steps);
  if (operator !== '+' && operator !== '.') return undefined;
  const second = stringOf(code, right, steps);
  if (first === undefined && second === undefined) return undefined;
  return (first ?? holeFor(code, left)) + (second ?? holeFor(code, right));
}

function formatOf(code: Code, node: Node, steps: number): string | undefined {
  const call = code.callAt(node);
  if (!call || !FORMATS.test(call.name)) return undefined;
  const own = call.receiver && stringOf(code, call.receiver, steps);
  const [first, ...rest] = call.args;
  const format = own ?? (first && stringOf(code, first, steps));
  const slots = format?.includes('%') ? PERCENT : BRACES;
  return filled(code, format, slots, own === undefined ? rest : call.args, steps);
}

/**
 * The string that an expression gives, with a hole for each computed part. It follows formats, sums and the
 * variables of this file. Nothing if no part of it is a literal.
 */
export function stringOf(code: Code, wrapped: Node, steps = MOST_STEPS): string | undefined {
  return evaluate(code, bare(wrapped), steps)?.slice(0, MOST_CHARACTERS);
}

function evaluate(code: Code, node: Node, steps: number): string | undefined {
  const { type } = node;
  if (STRINGS.has(type)) return literalOf(code, node, steps);
  if (type === 'simple_symbol') return code.textOf(node).slice(1);
  if (type === 'hash_key_symbol' || type === 'bare_symbol' || type === 'bare_string') return code.textOf(node);
  if (type === 'concatenated_string')
    return partsOf(node)
      .map((part) => partOf(code, part, steps))
      .join('');
  if (type.startsWith('binary')) return operationOf(code, node, steps);
  if (CALLS.has(type)) return formatOf(code, node, steps);
  const value = steps > 0 && (NAMES.has(type) || MEMBERS.has(type)) ? code.valueOf(node) : undefined;
  return value && stringOf(code, value, steps - 1);
}

/** The whole sum or format that a literal is a part of. */
export function expressionAround(code: Code, literal: Node): Node {
  let node = literal;
  for (;;) {
    const { parent } = node;
    if (!parent) return node;
    const isSum = parent.type.startsWith('binary') && /^[+.%]$/.test(operatorOf(code, parent));
    const call = code.callAt(CALLS.has(parent.type) ? parent : parent.parent);
    if (isSum || parent.type === 'concatenated_string') node = parent;
    else if (call && FORMATS.test(call.name)) node = call.node;
    else return node;
  }
}

function operatorOf(code: Code, node: Node): string {
  const operator = fieldIn(node, 'operator');
  return operator ? code.textOf(operator) : '';
}
