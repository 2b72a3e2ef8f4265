import type { Language } from '../language.ts';
import { typescript, TYPESCRIPT_QUERIES } from './index.ts';
import { type Markup, markupAsCode } from './markup.ts';

const BLOCK = /<!--[^]*?-->|<(script|style)\b((?:"[^"]*"|'[^']*'|[^>"'])*)>([^]*?)<\/\1\s*>/g;

const lineBreaks = (text: string) => text.replace(/[^\n]+/g, '');
const blanked = (text: string) => text.replace(/[^\n]/g, ' ');

/** The scripts as they are, and between them the markup as statements. Every line stays where it is. */
function componentAsCode(text: string, markup: Markup): string {
  const pieces = markupAsCode(text.replace(BLOCK, blanked), markup);
  for (const { 1: tag, 2: attributes = '', 3: content = '', index } of text.matchAll(BLOCK)) {
    if (tag !== 'script' || /type=["'][^"']*json/.test(attributes)) continue;
    const start = index + `<script${attributes}>`.length;
    pieces.push({ start, end: start + content.length, code: `;${content}` });
  }
  let [all, done] = ['', 0];
  for (const { start, end, code } of pieces.toSorted((a, b) => a.start - b.start)) {
    all += lineBreaks(text.slice(done, start)) + code;
    done = end;
  }
  return all + lineBreaks(text.slice(done));
}

/** A language of single-file components. Its own query is `ID/facts.scm`. */
export const componentLanguage = (id: string, markup: Markup): Language => ({
  ...typescript,
  id,
  dialects: [
    {
      extensions: [id],
      grammar: 'typescript',
      queries: [`${id}/facts.scm`, 'typescript/markup.scm', ...TYPESCRIPT_QUERIES],
      prepare: (text) => componentAsCode(text, markup),
      markupOf: (text) =>
        text
          .replace(BLOCK, (whole, tag) => (tag === 'style' ? whole : ''))
          .replace(/\s+/g, ' ')
          .trim(),
    },
  ],
  testRole: (path) => (typescript.testRole(path) ? 'support' : undefined),
  library: { ...typescript.library, builtins: `${typescript.library.builtins} ${markup.builtins}` },
});
