import { languageOf } from '../languages/paths.ts';
import type { SourceFile, Syntax } from '../languages/topic-reader.ts';
import type { Facts } from '../model/facts.ts';
import { type FileStatus, MODULE } from '../model/graph.ts';
import type { TopicValues } from '../model/topics.ts';
import type { Match, SyntaxNode } from './drafts.ts';
import { lineFinder } from './lines.ts';
import { indexPatterns, type PatternIndex, runQuery } from './query/match.ts';
import { parseQuery } from './query/parse-query.ts';
import type { ReadFile } from './read-file.ts';
import { userOf } from './references.ts';
import { TOPIC_READERS } from './topic-readers.ts';

const queries = new Map<string, PatternIndex>();
/** The matches of the query that is running. Each capture reports its match, so they repeat. */
const found = new Set<Match>();

export function matchesOf(source: string, root: SyntaxNode, text: string): Match[] {
  let query = queries.get(source);
  if (!query) {
    query = indexPatterns(parseQuery(source), (part) => ({ part, note: (_, match) => void found.add(match) }));
    queries.set(source, query);
  }
  try {
    runQuery(query, root, text);
    return [...found];
  } finally {
    found.clear();
  }
}

export function syntaxOf({ extraction, text }: ReadFile, factsOf: () => Facts): Syntax {
  const root = extraction.module.node;
  return {
    root,
    get facts() {
      return factsOf();
    },
    matches: (query) => matchesOf(query, root, text),
    textOf: (node: SyntaxNode) => extraction.textOf(node),
    symbolAt: (node: SyntaxNode) => userOf(node) || MODULE,
  };
}

export function readTopics(
  path: string,
  text: string,
  status: FileStatus,
  syntax?: Syntax,
  known: TopicValues = {},
  readers = TOPIC_READERS,
): TopicValues | undefined {
  let lines: SourceFile['lineAt'] | undefined;
  const lineAt = (offset: number) => (lines ??= lineFinder(text))(offset);
  const file: SourceFile = { path, text, language: languageOf(path), status, syntax, lineAt };
  const read = readers.map((reader) => [reader.topic.name, reader.read(file)] as const);
  const values = [...Object.entries(known), ...read].filter(
    ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
  );
  return values.length > 0 ? Object.fromEntries(values) : undefined;
}
