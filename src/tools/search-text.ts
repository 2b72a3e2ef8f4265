import { z } from 'zod';
import { withoutValues } from '../contracts/settings/secrets.ts';
import { sure } from '../model/sure.ts';
import { symbolAt } from '../search/find-symbol.ts';
import { counted, defineRepositoryTool, limitField, listFields } from './repository-tool.ts';

/** Texts are loaded this many at a time, so that a word found everywhere does not load the repository whole. */
const BATCH = 200;
const EXCERPT = 240;

/** Each line that holds `text`, with the part of it around the match. */
function* matchesIn(source: string, text: string) {
  let [line, lineStart] = [1, 0];
  for (let at = source.indexOf(text); at >= 0;) {
    let lineEnd = source.indexOf('\n', lineStart);
    for (; lineEnd >= 0 && lineEnd < at; lineEnd = source.indexOf('\n', lineStart))
      [line, lineStart] = [line + 1, lineEnd + 1];
    if (lineEnd < 0) lineEnd = source.length;
    const from = Math.max(lineStart, at - EXCERPT / 2);
    yield {
      line,
      text: source
        .slice(from, Math.min(lineEnd, from + EXCERPT))
        .trim()
        .toWellFormed(),
    };
    at = source.indexOf(text, lineEnd + 1);
  }
}

export const searchText = defineRepositoryTool({
  name: 'search_text',
  description:
    'Lines that hold a literal, case-sensitive text. For what the graph cannot see: strings, templates, configuration, docs.',
  input: { text: z.string().min(1).max(1000).describe('The exact text. It is no pattern.'), limit: limitField(100) },
  output: {
    matches: z.array(z.object({ file: z.string(), line: z.int(), symbol: z.string().optional(), text: z.string() })),
    ...listFields,
  },
  async run({ text, limit }, { graph, repository: { snapshot } }) {
    const paths = await snapshot.filesContaining(text);
    const matches = [];
    let total = 0;
    for (let start = 0; start < paths.length; start += BATCH) {
      const batch = paths.slice(start, start + BATCH);
      const sources = await snapshot.texts(batch);
      for (const file of batch) {
        for (const match of matchesIn(withoutValues(file, sure(sources.get(file))), text)) {
          if (++total > limit) continue;
          const node = symbolAt(graph, file, match.line);
          matches.push({ file, ...match, ...(node !== undefined && { symbol: graph.symbol(node).name }) });
        }
      }
    }
    return { matches, total, truncated: total > limit };
  },
  summarize: ({ total }) => counted(total, 'matching line'),
});
