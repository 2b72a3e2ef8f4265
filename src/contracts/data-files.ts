import { createRequire } from 'node:module';
import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import type * as Yaml from 'yaml';
import type { SourceFile } from '../languages/topic-reader.ts';
import { derived } from '../model/derived.ts';

/** One key of a YAML or JSON file, or one item of a list. */
export interface Entry {
  /** From the top of its document. An item's key is its position. */
  keys: string[];
  line: number;
  /** Set for a scalar. */
  value?: string;
}

/** No configuration is nested deeper, and the walk stays inside the stack. */
const MOST_LEVELS = 40;

export const isData = (path: string): boolean => /\.(ya?ml|json)$/.test(path);

/** Readers cannot wait, and most runs need no YAML parser. */
const loadYaml = (): typeof Yaml => createRequire(import.meta.url)('yaml');

function yamlEntries({ text, lineAt }: SourceFile): Entry[] {
  const { parseAllDocuments, isMap, isSeq, isScalar, isNode } = loadYaml();
  const entries: Entry[] = [];
  function enter(node: unknown, keys: string[], start: unknown): void {
    const offset = isNode(start) ? start.range?.[0] : undefined;
    const value = isScalar(node) ? String(node.source ?? node.value) : undefined;
    if (offset !== undefined) entries.push({ keys, line: lineAt(offset), value });
    if (keys.length > MOST_LEVELS) return;
    if (isSeq(node)) node.items.forEach((item, at) => enter(item, [...keys, String(at)], item));
    else if (isMap(node))
      for (const { key, value: inner } of node.items)
        if (isScalar(key)) enter(inner, [...keys, String(key.value)], key);
  }
  for (const { contents } of parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false }))
    enter(contents, [], undefined);
  return entries;
}

function jsonEntries({ text, lineAt }: SourceFile): Entry[] {
  const entries: Entry[] = [];
  function enter({ type, children = [] }: JsonNode, outer: string[]): void {
    children.forEach((child, at) => {
      const [key, node] = type === 'object' ? (child.children ?? []) : [undefined, child];
      const keys = [...outer, String(key?.value ?? at)];
      entries.push({
        keys,
        line: lineAt(child.offset),
        value: node?.value === undefined ? undefined : String(node.value),
      });
      if (node && keys.length <= MOST_LEVELS) enter(node, keys);
    });
  }
  const root = parseTree(text);
  if (root) enter(root, []);
  return entries;
}

/** Every entry that can be read, in the order written. Parsing is slow, so test the text first. */
export const entriesOf = derived((file: SourceFile): Entry[] =>
  (file.path.endsWith('.json') ? jsonEntries : yamlEntries)(file),
);
