import type { Language as Grammar } from 'web-tree-sitter';
import type { SyntaxNode } from './drafts.ts';
import { interned } from './interned.ts';

// A cursor crosses into WebAssembly six times a node, which takes as long as the parse. So the tree is read straight
// from memory, by the 32-bit layouts of tree-sitter's subtree.h and parser.h. That is why package.json names one
// version of web-tree-sitter; a test compares this copy with the cursor's for every grammar.

/** A subtree is 8 bytes: a small leaf if its lowest bit is set, and else the address of the rest. */
const SUBTREE_BYTES = 8;
const LEAF = { symbol: 1, padding: 6, size: 7 };
/** The children lie just before it. */
const BRANCH = { padding: 4, size: 16, childCount: 36, symbol: 40, bits: 44, production: 66 };
const [VISIBLE, EXTRA] = [1, 4];
const GRAMMAR = { aliasLength: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 };
const ERROR_SYMBOL = 0xffff;

/** Later passes recurse over the tree; this keeps them well inside the default stack. */
const MAX_DEPTH = 600;
/** The same for this pass, which also descends through the nodes that the grammar hides. */
const MAX_FRAMES = 3000;
/** Below this depth, a long chain of `else if`, operators or calls is cut, and goes on as a child of its first link. */
const CUT_DEPTH = 300;
const SHORTEST_CUT = 100;
const OPENS_SCOPE = /block|body|compound|function|lambda|closure|class/;
const NO_CHILDREN: SyntaxNode[] = [];

/** A third of all nodes, and of no interest to most queries. */
export const PUNCTUATION = new Set([',', '(', ')', '.', '"', "'"]);

/** Copies the tree whose root is at `address`, without punctuation if `lean`. It is not whole if it is nested too deeply. */
export type CopyTree = (
  memory: ArrayBufferLike,
  address: number,
  lean: boolean,
) => { root: SyntaxNode; whole: boolean };

/** The first link of the chain of like nodes that ends in this one, and how many levels above it that is. */
function chainAbove(node: SyntaxNode): { first: SyntaxNode; levels: number } {
  const chain = { first: node, levels: 0 };
  let outer = OPENS_SCOPE.test(node.type) ? undefined : node.parent;
  for (let levels = 1; outer && levels - chain.levels <= 2 && !OPENS_SCOPE.test(outer.type); levels++) {
    if (outer.type === node.type) Object.assign(chain, { first: outer, levels });
    outer = outer.parent;
  }
  return chain;
}

export function treeCopier(grammar: Grammar): CopyTree {
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => interned(grammar.nodeTypeForId(id) ?? ''));
  const named = types.map((_, id) => grammar.nodeTypeIsNamed(id));
  const comment = types.map((type, id) => named[id] === true && /comment$|^line_continuation$/.test(type));
  const punctuation = types.map((type, id) => named[id] === false && PUNCTUATION.has(type));
  const fields = Array.from(grammar.fields, (field) => (field ? interned(field) : null));
  const grammarAddress = Number(Reflect.get(grammar, 0));
  let view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  let [aliasLength, fieldSlices, fieldEntries, publicSymbols, aliases] = [0, 0, 0, 0, 0];
  let [whole, isLean] = [true, false];
  /** The children of the nodes that are being copied, so that each gets an array of just its size. */
  const pending: SyntaxNode[] = [];
  let top = 0;
  const cuts: { node: SyntaxNode; first: SyntaxNode; branch: number; start: number; depth: number }[] = [];

  const u16 = (address: number) => view.getUint16(address, true);
  const u32 = (address: number) => view.getInt32(address, true);

  function fieldOf(production: number, position: number, inherited: string | null): string | null {
    const slice = fieldSlices + 4 * production;
    let entry = fieldEntries + 4 * u16(slice);
    for (let left = u16(slice + 2); left > 0; left--, entry += 4) {
      // The child's position, and above it whether the field belongs to a hidden node's child.
      if (u16(entry + 2) === position) return fields[u16(entry)] ?? null;
    }
    return inherited;
  }

  function createNode(id: number, field: string | null, start: number, size: number, parent?: SyntaxNode): SyntaxNode {
    const isError = id === ERROR_SYMBOL;
    return {
      type: isError ? 'ERROR' : (types[id] ?? ''),
      named: isError || named[id] === true,
      field,
      // Offsets count the bytes of UTF-16.
      start: start >> 1,
      end: (start + size) >> 1,
      parent,
      children: NO_CHILDREN,
      notes: undefined,
      text: undefined,
    };
  }

  const publicId = (symbol: number) => (symbol === ERROR_SYMBOL ? symbol : u16(publicSymbols + 2 * symbol));

  function fill(node: SyntaxNode, branch: number, start: number, depth: number, frames: number): void {
    if (depth > MAX_DEPTH) return void (whole = false);
    const first = top;
    gather(node, branch, start, null, depth, frames);
    if (top > first) node.children = pending.slice(first, top);
    top = first;
  }

  /** Adds a branch's children to `pending`. A hidden child hands its place, and its field, to its own children. */
  function gather(
    parent: SyntaxNode,
    branch: number,
    from: number,
    around: string | null,
    depth: number,
    frames: number,
  ): void {
    if (frames > MAX_FRAMES) return void (whole = false);
    const production = u16(branch + BRANCH.production);
    const first = branch - SUBTREE_BYTES * u32(branch + BRANCH.childCount);
    let position = 0;
    let start = from;
    for (let child = first; child < branch; child += SUBTREE_BYTES) {
      const head = u32(child);
      const small = (head & 1) === 1;
      const bits = small ? head >> 1 : u16(head + BRANCH.bits);
      const size = small ? view.getUint8(child + LEAF.size) : u32(head + BRANCH.size);
      if (child > first) start += small ? view.getUint8(child + LEAF.padding) : u32(head + BRANCH.padding);
      let alias = 0;
      let field: string | null = null;
      if (!(bits & EXTRA)) {
        if (production !== 0 && aliases !== 0) alias = u16(aliases + 2 * (production * aliasLength + position));
        field = production !== 0 && fieldSlices !== 0 ? fieldOf(production, position, around) : around;
        position++;
      }
      const hasChildren = !small && u32(head + BRANCH.childCount) > 0;
      if (alias !== 0 || bits & VISIBLE) {
        const id = publicId(alias || (small ? view.getUint8(child + LEAF.symbol) : u16(head + BRANCH.symbol)));
        if (id === ERROR_SYMBOL || !(comment[id] || (isLean && field === null && punctuation[id]))) {
          const node = createNode(id, field, start, size, parent);
          const chain = depth > CUT_DEPTH && hasChildren ? chainAbove(node) : undefined;
          if (chain && chain.levels >= SHORTEST_CUT) {
            cuts.push({ node, first: chain.first, branch: head, start, depth: depth + 2 - chain.levels });
          } else {
            if (hasChildren && node.named) fill(node, head, start, depth + 1, frames + 2);
            pending[top++] = node;
          }
        }
      } else if (hasChildren) gather(parent, head, start, field, depth, frames + 1);
      start += size;
    }
  }

  return (memory, address, lean) => {
    isLean = lean;
    if (view.buffer !== memory) view = new DataView(memory);
    aliasLength = u16(grammarAddress + GRAMMAR.aliasLength);
    fieldSlices = u32(grammarAddress + GRAMMAR.fieldSlices);
    fieldEntries = u32(grammarAddress + GRAMMAR.fieldEntries);
    publicSymbols = u32(grammarAddress + GRAMMAR.publicSymbols);
    aliases = u32(grammarAddress + GRAMMAR.aliases);
    whole = true;
    // The root always has the end of the text as a child, so it is never a small leaf.
    const branch = u32(address);
    const start = u32(branch + BRANCH.padding);
    const root = createNode(publicId(u16(branch + BRANCH.symbol)), null, start, u32(branch + BRANCH.size));
    fill(root, branch, start, 0, 0);
    for (let cut = cuts.shift(); cut; cut = cuts.shift()) {
      const { node, first } = cut;
      Object.assign(node, { parent: first, field: null });
      first.children = [...first.children, node];
      fill(node, cut.branch, cut.start, cut.depth, 0);
    }
    pending.length = 0;
    return { root, whole };
  };
}
