import { fieldOf, inField, makeNode, makeWord, type Parse, type Tree, type TreeNode } from '../tree.ts';
import { reshape } from './declarations.ts';
import { separateDirectives } from './directives.ts';
import { scanGaps } from './grammar-gaps.ts';
import type { Aside } from './loose-code.ts';
import { type MacroFunction, Scan } from './macro-scan.ts';
import { scanDeclarations } from './macros-in-declarations.ts';
import { withoutFaultyStatements } from './repair.ts';
import { tokensOf } from './tokens.ts';

/** The nodes that can take one more child without changing what their other children mean. */
const HOLDS_ASIDES =
  /^(translation_unit|(field_)?declaration(_list)?|template_declaration|(type|function)_definition|enumerator_list|(compound|expression)_statement|(struct|class|union|enum)_specifier)$/;
const ON_A_FIXTURE = /(TEST_[FP]|TYPED_TEST(_P)?|TEST_CASE_METHOD|TEST_CASE_FIXTURE)$/;

function blankOut(text: string, asides: readonly Aside[]): string {
  let result = '';
  for (const { start, end, standIn = '' } of asides) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += standIn.padEnd(end - result.length).slice(0, end - result.length);
  }
  return result + text.slice(result.length);
}

/** Puts each aside into the innermost statement or declaration around it. Returns those that this node cannot hold. */
function putBack(node: TreeNode, asides: readonly Aside[]): Aside[] {
  const holds = HOLDS_ASIDES.test(node.type) || node.type === 'ERROR';
  const [children, left]: [TreeNode[], Aside[]] = [[], []];
  const keep = (aside: Aside) => (holds ? aside.node && children.push(aside.node) : left.push(aside));
  let at = 0;
  for (const child of node.children) {
    const inside: Aside[] = [];
    for (let aside = asides[at]; aside && aside.start < child.end; aside = asides[++at]) {
      const leads = aside.place === 'next' && HOLDS_ASIDES.test(child.type) && !child.field;
      if (leads || aside.start >= child.start) inside.push(aside);
      else keep(aside);
    }
    child.start = Math.min(child.start, inside[0]?.start ?? child.start);
    if (inside.length > 0) putBack(child, inside).forEach(keep);
    children.push(child);
  }
  asides.slice(at).forEach(keep);
  node.children = children;
  return left;
}

/** Names a function after the arguments of the macro that begins it. */
function nameFunction(node: TreeNode, at: number, { macro, words }: MacroFunction): void {
  const span = { start: at, end: at + macro.length };
  const [first = macro, second] = words;
  const fixture = ON_A_FIXTURE.test(macro) && second !== undefined;
  const inSuite = macro.includes('TEST') && !macro.includes('CASE') && second !== undefined;
  const name = (fixture ? second : inSuite ? `${first}.${second}` : first).replaceAll('#', '');
  const parts = [
    inField('name', makeWord('identifier', span, name)),
    inField('path', makeWord('preproc_directive', span, macro)),
  ];
  parts.push(inField('label', makeWord('preproc_directive', span, fixture ? `${first}.${name}` : name)));
  if (fixture) parts.unshift(inField('scope', makeWord('namespace_identifier', span, first)));
  const kept = node.children.filter(({ type, field }) => field === 'body' || type === 'preproc_arg');
  const defined = { ...node, children: [...parts, ...kept] };
  Object.assign(node, fixture ? makeNode('linkage_specification', node, [defined]) : defined);
}

function nameFunctions(node: TreeNode, functions: ReadonlyMap<number, MacroFunction>): void {
  const at = fieldOf(node, 'type')?.start ?? -1;
  const found = functions.get(at);
  if (node.type !== 'function_definition') for (const child of node.children) nameFunctions(child, functions);
  else if (found) nameFunction(node, at, found);
}

/**
 * The grammars expect preprocessed code, and the macros' definitions are in other files. So directives, and the uses of
 * macros that would not parse, are hidden from the parser and then put back as loose code.
 */
export const parserFor =
  (classes: boolean) =>
  (text: string, parse: Parse): Tree => {
    const { code, asides: directives } = separateDirectives(tokensOf(text));
    const scan = new Scan(code);
    scanDeclarations(scan, 0, code.length);
    scanGaps(scan);
    let asides = [...directives, ...scan.asides].sort((a, b) => a.start - b.start);
    const first = parse(blankOut(text, asides));
    const repaired = first.complete ? undefined : withoutFaultyStatements(scan, first.root, asides);
    asides = repaired ?? asides;
    const { root } = repaired ? parse(blankOut(text, asides)) : first;
    putBack(
      root,
      asides.filter(({ place }) => place !== 'top'),
    );
    reshape(root, { text, classes, inFunction: false, owner: undefined });
    if (scan.functions.size > 0) nameFunctions(root, scan.functions);
    const top = asides.flatMap(({ node, place }) => (place === 'top' && node ? node : []));
    root.children = [...top, ...root.children].sort((a, b) => a.start - b.start);
    if (root.children.length === 0) root.text = '';
    return { root, complete: first.complete };
  };
