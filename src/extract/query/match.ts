import type { Match, SyntaxNode } from '../drafts.ts';
import type { Pattern, Step, TextTest } from './parse-query.ts';

class FoundMatch implements Match {
  readonly settings: Record<string, string>;
  readonly names: readonly string[];
  readonly nodes: SyntaxNode[];

  constructor(settings: Record<string, string>, names: readonly string[], nodes: SyntaxNode[]) {
    this.settings = settings;
    this.names = names;
    this.nodes = nodes;
  }

  get(capture: string): SyntaxNode | undefined {
    const { names } = this;
    for (let at = 0; at < names.length; at++) if (names[at] === capture) return this.nodes[at];
    return undefined;
  }

  all(capture: string): SyntaxNode[] {
    return this.names.includes(capture) ? this.nodes.filter((_, at) => this.names[at] === capture) : [];
  }
}

const NO_NODES: SyntaxNode[] = [];

/** What a capture does. */
export interface Capture {
  /** Its name, if the match is to hold its node. */
  part: string | undefined;
  /** Called with its node once the whole pattern has matched. */
  note: ((node: SyntaxNode, match: Match) => void) | undefined;
}

/** What the steps of one pattern share. */
interface Context {
  tests: TextTest[];
  bare: Match;
  captureOf: (name: string) => Capture;
}

/** A step with its place in the pattern. Matching allocates nothing until it has found a match. */
class State {
  readonly type: string | undefined;
  readonly named: boolean | undefined;
  readonly field: string | undefined;
  readonly anchored: boolean;
  readonly last: boolean;
  readonly repeated: boolean;
  readonly optional: boolean;
  readonly absentFields: string[];
  /** Without those that only serve a predicate. */
  readonly captures: Capture[];
  readonly tests: TextTest[];
  /** Stands for every match of the pattern that has no parts. */
  readonly bare: Match;
  /** The step that this one is a child or an option of, and for a child the one after it. */
  readonly outer: State | undefined;
  readonly isOption: boolean;
  readonly next: State | undefined;
  readonly options: State[] | undefined;
  readonly firstChild: State | undefined;
  /** Where it is being tried, and how often it has matched. */
  siblings = NO_NODES;
  at = 0;
  hits = 0;
  /** Of a root: the names of its last match, which most matches can share. */
  names: readonly string[] = [];

  constructor(step: Step, pattern: Context, outer?: State, next?: State) {
    this.type = step.type;
    this.named = step.named;
    this.field = step.field;
    this.anchored = step.anchored;
    this.last = step.last;
    this.repeated = step.quantifier === '*' || step.quantifier === '+';
    this.optional = step.quantifier === '*' || step.quantifier === '?';
    this.absentFields = step.absentFields;
    this.captures = step.captures.filter((capture) => !capture.startsWith('_')).map(pattern.captureOf);
    this.tests = pattern.tests.filter(({ capture }) => step.captures.includes(capture));
    this.bare = pattern.bare;
    this.outer = outer;
    this.isOption = outer?.options !== undefined;
    this.next = next;
    this.options = step.options && [];
    this.options?.push(...(step.options ?? []).map((option) => new State(option, pattern, this)));
    this.firstChild = step.options
      ? undefined
      : step.children.reduceRight<State | undefined>(
          (after, child) => new State(child, pattern, this, after),
          undefined,
        );
  }
}

/** Patterns by the type of their root node. */
export type PatternIndex = Map<string, State[]>;

export function indexPatterns(patterns: Pattern[], captureOf: Context['captureOf']): PatternIndex {
  const rootTypes = (step: Step): string[] => step.options?.flatMap(rootTypes) ?? [step.type ?? '_'];
  const query: PatternIndex = new Map();
  for (const pattern of patterns) {
    const root = new State(pattern.root, {
      tests: pattern.tests,
      bare: new FoundMatch(pattern.settings, [], []),
      captureOf,
    });
    for (const type of new Set(rootTypes(pattern.root))) {
      if (type === '_') throw new Error('A pattern must start with a node type, not a wildcard.');
      query.set(type, [...(query.get(type) ?? []), root]);
    }
  }
  return query;
}

const fits = (state: State, node: SyntaxNode): boolean =>
  (state.field === undefined || state.field === node.field) &&
  (state.type === undefined || state.type === node.type) &&
  (state.named === undefined || state.named === node.named);

const hasField = ({ children }: SyntaxNode, fields: string[]) =>
  children.some(({ field }) => field && fields.includes(field));

function hasNamedAfter(siblings: SyntaxNode[], at: number): boolean {
  for (let after = at + 1; after < siblings.length; after++) if (siblings[after]?.named) return true;
  return false;
}

class Matcher {
  readonly #text: string;
  /** The captures so far are the first `#top` of these. */
  readonly #captures: (Capture | undefined)[] = [];
  readonly #nodes: SyntaxNode[] = [];
  #top = 0;
  /** Several patterns in a row tend to test one node. */
  #tested: SyntaxNode | undefined;
  #testedText = '';

  constructor(text: string) {
    this.#text = text;
  }

  #passes({ accepts, lengths }: TextTest, node: SyntaxNode): boolean {
    if (node.text !== undefined) return accepts(node.text);
    if ((lengths & (1 << (node.end - node.start))) === 0) return false;
    if (this.#tested !== node) this.#testedText = this.#text.slice(node.start, node.end);
    this.#tested = node;
    return accepts(this.#testedText);
  }

  visit(query: PatternIndex, node: SyntaxNode): void {
    const roots = query.get(node.type);
    if (roots) for (const root of roots) if (fits(root, node)) this.#enter(root, node);
    for (const child of node.children) if (child.named) this.visit(query, child);
  }

  /**
   * Goes on with the pattern once for each way in which the node matches. True if the node is one of a repetition:
   * then only the first way counts, and its captures stay.
   */
  #enter(state: State, node: SyntaxNode): boolean {
    if (state.absentFields.length > 0 && hasField(node, state.absentFields)) return false;
    for (const test of state.tests) if (!this.#passes(test, node)) return false;
    const top = this.#top;
    for (let at = 0; at < state.captures.length; at++) {
      this.#captures[this.#top] = state.captures[at];
      this.#nodes[this.#top++] = node;
    }
    if (state.options) {
      for (const option of state.options) if (fits(option, node) && this.#enter(option, node)) return true;
    } else if (state.firstChild ? this.#seek(state.firstChild, node.children, 0) : this.#leave(state)) return true;
    this.#top = top;
    return false;
  }

  /** Goes on after a step whose children have all matched. */
  #leave(matched: State): boolean {
    let state = matched;
    while (state.isOption && state.outer) state = state.outer;
    if (!state.outer) {
      this.#finish(state);
      return false;
    }
    state.hits++;
    return state.repeated || this.#proceed(state, state.siblings, state.at + 1);
  }

  #proceed({ next, outer }: State, siblings: SyntaxNode[], from: number): boolean {
    if (next) return this.#seek(next, siblings, from);
    return outer !== undefined && this.#leave(outer);
  }

  #seek(state: State, siblings: SyntaxNode[], from: number): boolean {
    if (state.repeated) return this.#takeAll(state, siblings, from);
    const { hits } = state;
    for (let at = from; at < siblings.length; at++) {
      const sibling = siblings[at];
      if (!sibling) break;
      if (fits(state, sibling) && !(state.last && hasNamedAfter(siblings, at))) {
        state.siblings = siblings;
        state.at = at;
        const done = this.#enter(state, sibling);
        // A query outlives its trees. Each node left here would keep a whole one in memory.
        state.siblings = NO_NODES;
        if (done) return true;
      }
      if (state.anchored && sibling.named) break;
    }
    return state.optional && state.hits === hits && this.#proceed(state, siblings, from);
  }

  #takeAll(state: State, siblings: SyntaxNode[], from: number): boolean {
    const top = this.#top;
    let end = from;
    for (let at = from; at < siblings.length; at++) {
      const sibling = siblings[at];
      if (sibling && fits(state, sibling) && this.#enter(state, sibling)) end = at + 1;
    }
    if ((end > from || state.optional) && this.#proceed(state, siblings, end)) return true;
    this.#top = top;
    return false;
  }

  #finish(root: State): void {
    const top = this.#top;
    const captures = this.#captures;
    let count = 0;
    let same = true;
    for (let at = 0; at < top; at++) {
      const part = captures[at]?.part;
      if (part !== undefined && root.names[count++] !== part) same = false;
    }
    if (count > 0 && (!same || count !== root.names.length))
      root.names = captures.slice(0, top).flatMap((capture) => capture?.part ?? []);
    const match = count === 0 ? root.bare : new FoundMatch(root.bare.settings, root.names, this.#partNodes(count));
    for (let at = 0; at < top; at++) {
      const node = this.#nodes[at];
      if (node) captures[at]?.note?.(node, match);
    }
  }

  #partNodes(count: number): SyntaxNode[] {
    const nodes = this.#nodes.slice(0, count);
    for (let at = 0, taken = 0; taken < count; at++) {
      const node = this.#nodes[at];
      if (node && this.#captures[at]?.part !== undefined) nodes[taken++] = node;
    }
    return nodes;
  }
}

/**
 * Notes every match below `root`, outer nodes first and then in the query's order. tree-sitter's own engine is not
 * used, because it analyses each pattern against the whole grammar in every process that loads a query.
 */
export function runQuery(query: PatternIndex, root: SyntaxNode, text: string): void {
  new Matcher(text).visit(query, root);
}
