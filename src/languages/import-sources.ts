import type { Expression } from '../model/facts.ts';
import { topic } from '../model/topics.ts';
import { parsingOf } from './paths.ts';
import type { TopicReader } from './topic-reader.ts';

/** What a file's imports name, other than paths from its own folder. The graph keeps only those that lead to a file. */
export const IMPORT_SOURCES = topic<string[]>('import sources');

/** No package is told from another by more parts of a dotted name than this. */
const MOST_PARTS = 5;

function partsOf(expressions: readonly Expression[], id: number): string[] {
  const expression = expressions[id];
  if (expression?.[0] === 'member') return [...partsOf(expressions, expression[1]), expression[2]];
  return expression?.[0] === 'name' || expression?.[0] === 'module' ? [expression[1]] : [];
}

export const importSourceReader: TopicReader<string[]> = {
  topic: IMPORT_SOURCES,
  read({ path, syntax }) {
    const language = parsingOf(path)?.language;
    if (!syntax || !language?.packaging) return undefined;
    const { expressions, imports } = syntax.facts;
    // A path may start at a package that no import names: `serde_json::to_string`.
    const named = expressions.flatMap((expression) =>
      expression[0] === 'module' || (expression[0] === 'name' && expression[3] === 'path') ? expression[1] : [],
    );
    // In `from google.cloud import storage`, the name is a part of the package's.
    const dotted = language.topLevel === 'exports' ? [] : imports.flatMap(({ names }) => names);
    const paths = dotted.map(([, , id]) => partsOf(expressions, id).slice(0, MOST_PARTS).join('.'));
    return [...new Set([...named, ...paths])].filter((source) => source && !source.startsWith('.'));
  },
};
