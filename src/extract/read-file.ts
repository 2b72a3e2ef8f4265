import { readFile } from 'node:fs/promises';
import type { Dialect, Language } from '../languages/language.ts';
import { parsingOf } from '../languages/paths.ts';
import type { Tree, TreeNode } from '../languages/tree.ts';
import { MODULE, type SymbolRecord } from '../model/graph.ts';
import { PUNCTUATION } from './copy-tree.ts';
import { Draft, type Extraction, type SyntaxNode } from './drafts.ts';
import { lineFinder } from './lines.ts';
import { captureOf } from './notes.ts';
import { indexPatterns, type PatternIndex, runQuery } from './query/match.ts';
import { parseQuery, type Step } from './query/parse-query.ts';
import { createParser, loadGrammar, type SyntaxTree } from './syntax-tree.ts';
import { walk } from './walk.ts';

export interface ReadFile {
  extraction: Extraction;
  /** As it was parsed, which its dialect may have rewritten. */
  text: string;
  status: 'parsed' | 'partial';
  lines: number;
}

export interface Failure {
  status: 'failed';
  failure: string;
  module: SymbolRecord;
}

const parsers = new Map<string, Promise<ReturnType<typeof createParser>>>();
const queries = new Map<Dialect, Promise<{ query: PatternIndex; needsPunctuation: boolean }>>();

export async function querySource({ queries: paths }: Dialect): Promise<string> {
  const texts = paths.map((path) => readFile(new URL(`../languages/${path}`, import.meta.url), 'utf8'));
  return (await Promise.all(texts)).join('\n');
}

async function loadQuery(dialect: Dialect) {
  const patterns = parseQuery(await querySource(dialect));
  const isPunctuation = (step: Step): boolean =>
    PUNCTUATION.has(step.type ?? '') || [...step.children, ...(step.options ?? [])].some(isPunctuation);
  return {
    query: indexPatterns(patterns, captureOf),
    needsPunctuation: patterns.some(({ root }) => isPunctuation(root)),
  };
}

function once<K, V>(cache: Map<K, V>, key: K, make: () => V): V {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}

/** Gives every node of a reshaped tree its parent. */
function settled({ root, complete }: Tree): SyntaxTree {
  function copy({ type, named, field, start, end, children, text }: TreeNode, parent?: SyntaxNode): SyntaxNode {
    const node: SyntaxNode = { type, named, field, start, end, parent, children: [], notes: undefined, text };
    if (children.length > 0) node.children = children.map((child) => copy(child, node));
    return node;
  }
  return { root: copy(root), complete };
}

function readText(
  { language, dialect }: { language: Language; dialect: Dialect },
  original: string,
  treeOf: (text: string) => SyntaxTree,
): ReadFile {
  const text = dialect.prepare?.(original) ?? original;
  const { root, complete } = treeOf(text);
  const extraction: Extraction = {
    language,
    module: new Draft('module', '', root, undefined),
    drafts: [],
    references: [],
    imports: new Map(),
    testCases: [],
    offered: [],
    afterwards: [],
    markup: dialect.markupOf?.(original),
    textOf: (node) => node.text ?? text.slice(node.start, node.end),
    lineAt: lineFinder(text),
  };
  walk(extraction, root);
  return { extraction, text, status: complete ? 'parsed' : 'partial', lines: extraction.lineAt(text.length - 1) };
}

/**
 * Parses a text, runs its language's query, walks the result and hands it to `use`. Nothing for a path with no parser.
 * A `lean` tree is quicker, and gives the same facts. A missing grammar throws, but no text can: one file that cannot be
 * read must not stop a whole index.
 */
export async function readSource<T>(
  path: string,
  original: string,
  lean: boolean,
  use: (file: ReadFile) => T,
): Promise<T | Failure | undefined> {
  const parsing = parsingOf(path);
  if (!parsing) return undefined;
  const { dialect } = parsing;
  const [parse, { query, needsPunctuation }] = await Promise.all([
    once(parsers, dialect.grammar, async () => createParser(await loadGrammar(dialect.grammar))),
    once(queries, dialect, () => loadQuery(dialect)),
  ]);
  function treeOf(text: string): SyntaxTree {
    const reshaped = dialect.parse?.(text, parse);
    const tree = reshaped ? settled(reshaped) : parse(text, lean && !needsPunctuation);
    runQuery(query, tree.root, text);
    return tree;
  }
  try {
    return use(readText(parsing, original, treeOf));
  } catch (error) {
    // The parser may have stopped halfway, and would go on from there.
    parsers.delete(dialect.grammar);
    const endLine = lineFinder(original)(original.length - 1);
    const module: SymbolRecord = { name: MODULE, kind: 'module', line: 1, endLine, exported: true };
    return { status: 'failed', failure: String(error), module };
  }
}
