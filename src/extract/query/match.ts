import type { SyntaxNode } from '../syntax-tree.ts';
import type { Pattern, Step } from './parse-query.ts';

export class Match {
  readonly settings: Record<string, string>;
  readonly names: string[];
  readonly nodes: SyntaxNode[];

  constructor(settings: Record<string, string>, names: string[], nodes: SyntaxNode[]) {
    this.settings = settings;
    this.names = names;
    this.nodes = nodes;
  }

  get(capture: string): SyntaxNode | undefined {
    const at = this.names.indexOf(capture);
    return at < 0 ? undefined : this.nodes[at];
  }

  all(capture: string): SyntaxNode[] {
    return this.nodes.filter((_, at) => this.names[at] === capture);
  }
}

/** Patterns by the type of their root node. */
export type Query = Map<string, Pattern[]>;

export function indexPatterns(patterns: Pattern[]): Query {
  const rootTypes = (step: Step): string[] => step.options?.flatMap(rootTypes) ?? [step.type ?? '_'];
  const query: Query = new Map();
  for (const pattern of patterns) {
    for (const type of new Set(rootTypes(pattern.root))) {
      if (type === '_') throw new Error('A pattern must start with a node type, not a wildcard.');
      query.set(type, [...(query.get(type) ?? []), pattern]);
    }
  }
  return query;
}

const fits = (step: Step, node: SyntaxNode): boolean =>
  (step.field === undefined || step.field === node.field) &&
  (step.type === undefined || step.type === node.type) &&
  (step.named === undefined || step.named === node.named);

/**
 * Reports every match below `root`, outer nodes first and then in the query's order. tree-sitter's own engine is not
 * used, because it analyses each pattern against the whole grammar in every process that loads a query.
 */
export function runQuery(query: Query, root: SyntaxNode, text: string, report: (match: Match) => void): void {
  const names: string[] = [];
  const nodes: SyntaxNode[] = [];
  let pattern: Pattern;

  const passes = (capture: string, node: SyntaxNode) =>
    pattern.tests.every((test) => test.capture !== capture || test.accepts(text.slice(node.start, node.end)));

  function rewind(length: number): void {
    while (names.length > length) {
      names.pop();
      nodes.pop();
    }
  }

  /** Calls `next` once for each way in which the node matches, with the captures of that way on the stack. */
  function matchNode(step: Step, node: SyntaxNode, next: () => void): void {
    for (const field of step.absentFields) if (node.children.some((child) => child.field === field)) return;
    if (pattern.tests.length > 0) for (const capture of step.captures) if (!passes(capture, node)) return;
    const length = names.length;
    for (const capture of step.captures) {
      names.push(capture);
      nodes.push(node);
    }
    if (!step.options) matchChildren(step.children, 0, node.children, 0, next);
    else for (const option of step.options) if (fits(option, node)) matchNode(option, node, next);
    rewind(length);
  }

  /** Takes every sibling that matches, and leaves the captures on the stack. Returns the position after the last. */
  function matchRepeated(step: Step, siblings: SyntaxNode[], from: number): number {
    let end = from;
    for (let at = from; at < siblings.length; at++) {
      const sibling = siblings[at];
      if (!sibling || !fits(step, sibling)) continue;
      const length = names.length;
      let kept: [string[], SyntaxNode[]] | undefined;
      matchNode(step, sibling, () => (kept ??= [names.slice(length), nodes.slice(length)]));
      if (!kept) continue;
      names.push(...kept[0]);
      nodes.push(...kept[1]);
      end = at + 1;
    }
    return end;
  }

  function matchChildren(steps: Step[], index: number, siblings: SyntaxNode[], from: number, next: () => void): void {
    const step = steps[index];
    if (!step) return next();
    if (step.quantifier === '*' || step.quantifier === '+') {
      const length = names.length;
      const end = matchRepeated(step, siblings, from);
      if (end > from || step.quantifier === '*') matchChildren(steps, index + 1, siblings, end, next);
      return rewind(length);
    }
    let found = false;
    for (let at = from; at < siblings.length; at++) {
      const sibling = siblings[at];
      if (!sibling) break;
      if (fits(step, sibling) && !(step.last && siblings.findLastIndex((other) => other.named) > at)) {
        matchNode(step, sibling, () => {
          found = true;
          matchChildren(steps, index + 1, siblings, at + 1, next);
        });
      }
      if (step.anchored && sibling.named) break;
    }
    if (!found && step.quantifier === '?') matchChildren(steps, index + 1, siblings, from, next);
  }

  const finish = () => report(new Match(pattern.settings, names.slice(), nodes.slice()));

  function visit(node: SyntaxNode): void {
    const patterns = query.get(node.type);
    if (patterns) for (pattern of patterns) if (fits(pattern.root, node)) matchNode(pattern.root, node, finish);
    for (const child of node.children) if (child.named) visit(child);
  }
  visit(root);
}
