import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser, type TreeCursor } from 'web-tree-sitter';
import type { Notes } from './notes.ts';

/** A node copied out of WebAssembly memory, so that reading it again costs nothing. Comments are left out. */
export interface SyntaxNode {
  type: string;
  named: boolean;
  field: string | null;
  start: number;
  end: number;
  parent: SyntaxNode | undefined;
  children: SyntaxNode[];
  notes: Notes | undefined;
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** False if the text has syntax errors, or is nested too deeply to be read whole. */
  complete: boolean;
}

/** Later passes recurse over the tree; this keeps them well inside the default stack. */
const MAX_DEPTH = 600;
const LEAF: SyntaxNode[] = [];

let runtime: Promise<void> | undefined;

export async function loadGrammar(name: string): Promise<Grammar> {
  await (runtime ??= Parser.init());
  return Grammar.load(await readFile(new URL(`../../dist/grammars/tree-sitter-${name}.wasm`, import.meta.url)));
}

export function createParser(grammar: Grammar): (text: string) => SyntaxTree {
  const parser = new Parser().setLanguage(grammar);
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => grammar.nodeTypeForId(id) ?? '');
  const named = types.map((_, id) => grammar.nodeTypeIsNamed(id));
  const comment = types.map((type, id) => named[id] && /comment$|^line_continuation$/.test(type));
  let complete = true;

  function copy(cursor: TreeCursor, id: number, parent: SyntaxNode | undefined, depth: number): SyntaxNode {
    const node: SyntaxNode = {
      type: types[id] ?? 'ERROR',
      named: named[id] ?? true,
      field: cursor.currentFieldName,
      start: cursor.startIndex,
      end: cursor.endIndex,
      parent,
      children: LEAF,
      notes: undefined,
    };
    if (depth > MAX_DEPTH) complete = false;
    else if (node.named && cursor.gotoFirstChild()) {
      node.children = [];
      do {
        const childId = cursor.nodeTypeId;
        if (!comment[childId]) node.children.push(copy(cursor, childId, node, depth + 1));
      } while (cursor.gotoNextSibling());
      cursor.gotoParent();
    }
    return node;
  }

  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error('The parser returned no tree.');
    const cursor = tree.walk();
    try {
      complete = !tree.rootNode.hasError;
      const root = copy(cursor, cursor.nodeTypeId, undefined, 0);
      return { root, complete };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
}
