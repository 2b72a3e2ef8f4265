import { readFile } from 'node:fs/promises';
import { Language as Grammar, Parser } from 'web-tree-sitter';
import { treeCopier } from './copy-tree.ts';
import type { SyntaxNode } from './drafts.ts';

export interface SyntaxTree {
  root: SyntaxNode;
  /** False if the text has syntax errors, or is nested too deeply to be read whole. */
  complete: boolean;
}

/** The runtime takes this object as its own, and keeps a view of its memory in it. */
const runtime: { HEAPU8?: Uint8Array } = {};
let started: Promise<void> | undefined;

export async function loadGrammar(name: string): Promise<Grammar> {
  await (started ??= Parser.init(runtime));
  return Grammar.load(await readFile(new URL(`../../dist/grammars/tree-sitter-${name}.wasm`, import.meta.url)));
}

export function createParser(grammar: Grammar): (text: string, lean?: boolean) => SyntaxTree {
  const parser = new Parser().setLanguage(grammar);
  const copyTree = treeCopier(grammar);
  return (text, lean = false) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error('The parser returned no tree.');
    try {
      if (!runtime.HEAPU8) throw new Error('The parser was started elsewhere, so its memory cannot be read.');
      const { id, hasError } = tree.rootNode;
      const { root, whole } = copyTree(runtime.HEAPU8.buffer, id, lean);
      return { root, complete: whole && !hasError };
    } finally {
      tree.delete();
    }
  };
}
