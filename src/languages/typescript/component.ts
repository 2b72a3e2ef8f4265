import type { Language } from '../language.ts';
import { typescript, TYPESCRIPT_QUERIES } from './index.ts';

const BLOCK = /<!--[^]*?-->|<(script|style)\b((?:"[^"]*"|'[^']*'|[^>"'])*)>([^]*?)<\/\1\s*>/g;
const STRING = /'[^'\n]*'|"[^"\n]*"/g;
/** A name or a chain of names, but no key of an object and no parameter of an arrow function. */
const CHAIN = /(?<![\w$.])[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*(?![\w$]|\s*=>)(\s*\()?/g;
const KEYWORD =
  /^(?:true|false|null|undefined|typeof|instanceof|in|of|as|new|if|else|each|await|then|catch|const|let|var|void|return|function|async|this|delete|key|html|render|snippet|class|for|default|case|do|while|with|switch|try|throw|import|export|super|yield|enum|extends|break|continue|finally|debugger)\b/;
const TAG = /<([A-Z]\w*(?:\.\w+)*|[a-z]\w*(?:-\w+)+)/g;

const lineBreaks = (text: string) => text.replace(/[^\n]+/g, '');
const pascalCase = (tag: string) => tag.replace(/(?:^|-)([a-z])/g, (_, letter: string) => letter.toUpperCase());

/** Markup is no program, so each name in its expressions becomes a statement of its own, on its own line. */
function markupAsCode(markup: string, expressions: RegExp): string {
  const found: [offset: number, code: string][] = [...markup.matchAll(TAG)].map(({ 1: tag = '', index }) => [
    index,
    pascalCase(tag),
  ]);
  for (const { 1: first, 2: second, 0: whole, index } of markup.matchAll(expressions)) {
    const expression = first ?? second ?? '';
    const start = index + whole.lastIndexOf(expression);
    const bare = expression
      .replace(STRING, (text) => ' '.repeat(text.length))
      .replace(/(?<=[{,]\s*)\w+(?=\s*:)/g, (key) => ' '.repeat(key.length));
    for (const { 0: chain, 1: call, index: at } of bare.matchAll(CHAIN)) {
      if (!KEYWORD.test(chain)) found.push([start + at, call ? `${chain.slice(0, -call.length)}(...[])` : chain]);
    }
  }
  let [code, done] = ['', 0];
  for (const [offset, statement] of found.toSorted(([a], [b]) => a - b)) {
    code += `${lineBreaks(markup.slice(done, offset))};${statement};`;
    done = offset;
  }
  return code + lineBreaks(markup.slice(done));
}

function componentAsCode(text: string, expressions: RegExp): string {
  let [code, done] = ['', 0];
  for (const { 0: whole, 1: tag, 2: attributes = '', 3: content = '', index } of text.matchAll(BLOCK)) {
    code += markupAsCode(text.slice(done, index), expressions);
    const isCode = tag === 'script' && !/type=["'][^"']*json/.test(attributes);
    code += isCode ? `${lineBreaks(attributes)};${content}` : lineBreaks(whole);
    done = index + whole.length;
  }
  return code + markupAsCode(text.slice(done), expressions);
}

/** A language of single-file components. `expressions` finds the code in the markup, in its first or second group. */
export const componentLanguage = (id: string, expressions: RegExp): Language => ({
  ...typescript,
  id,
  dialects: [
    {
      extensions: [id],
      grammar: 'typescript',
      queries: TYPESCRIPT_QUERIES,
      prepare: (text) => componentAsCode(text, expressions),
      markupOf: (text) =>
        text
          .replace(BLOCK, (whole, tag) => (tag === 'style' ? whole : ''))
          .replace(/\s+/g, ' ')
          .trim(),
    },
  ],
  testRole: (path) => (typescript.testRole(path) ? 'support' : undefined),
  component: true,
});
