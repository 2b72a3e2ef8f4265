import { readSource } from '../../extract/read-file.ts';
import { caseAt } from '../../impact/tests/walk/test-cases.ts';
import { standsApart } from '../../languages/file-kinds.ts';
import type { Graph, GraphSymbol } from '../../model/graph.ts';
import { lastWord } from '../../model/symbol-id.ts';

const SCRIPT = 'if (Date.now()) throw new Error("broken on purpose");';

/** A statement that fails. Where a compiler refuses code that cannot be reached, it is under a condition. */
const FAILURES: Record<string, string> = {
  python: 'raise RuntimeError("broken on purpose")',
  ruby: 'raise "broken on purpose"',
  javascript: SCRIPT,
  typescript: SCRIPT,
  go: 'if true { panic("broken on purpose") };',
  rust: 'if true { panic!("broken on purpose"); }',
  java: 'if (true) throw new IllegalStateException("broken on purpose");',
  kotlin: 'if (System.nanoTime() != 0L) error("broken on purpose");',
  scala: 'if (System.nanoTime() != 0L) sys.error("broken on purpose");',
  csharp: 'if (true.Equals(true)) throw new System.Exception("broken on purpose");',
  php: 'throw new \\Exception("broken on purpose");',
  c: '__builtin_trap();',
  cpp: '__builtin_trap();',
};
const WITHOUT_BRACES = ['python', 'ruby'];

/** The functions of production code that can be broken, in the files that `within` takes. */
export function breakable(graph: Graph, within: (path: string) => boolean): GraphSymbol[] {
  return graph.files.flatMap(({ path, language = '', status, test }, file) => {
    if (test || status !== 'parsed' || !(language in FAILURES) || standsApart(path) || !within(path)) return [];
    const symbols = graph.nodesIn(path).map((node) => graph.symbol(node));
    return symbols.filter(({ kind, line }) => (kind === 'function' || kind === 'method') && !caseAt(graph, file, line));
  });
}

/** The file with the function failing at once, and that edit as a diff. Nothing if it has no block to put that in. */
export async function breakFunction(
  symbol: GraphSymbol,
  language: string,
  text: string,
): Promise<{ text: string; diff: string } | undefined> {
  const { path, name, line, endLine } = symbol;
  const start = await readSource(path, text, false, ({ extraction: { drafts, lineAt }, text: parsed }) => {
    const own = drafts.findLast(
      ({ name: word, node, body }) =>
        body && word === lastWord(name) && lineAt(node.start) >= line && lineAt(node.start) <= endLine,
    );
    return parsed.length === text.length ? own?.body?.start : undefined;
  });
  const hasBraces = !WITHOUT_BRACES.includes(language);
  if (typeof start !== 'number' || (hasBraces && text[start] !== '{')) return undefined;
  const from = text.lastIndexOf('\n', start) + 1;
  const to = text.includes('\n', start) ? text.indexOf('\n', start) : text.length;
  const [before, after] = [text.slice(from, start + Number(hasBraces)), text.slice(start + Number(hasBraces), to)];
  const gap = hasBraces ? '' : before.trim() === '' ? `\n${before}` : '; ';
  const edited = `${before}${hasBraces ? ' ' : ''}${FAILURES[language]}${gap}${after}`;
  const [number, added] = [text.slice(0, from).split('\n').length, edited.split('\n')];
  const header = [
    `--- ${JSON.stringify(`a/${path}`)}`,
    `+++ ${JSON.stringify(`b/${path}`)}`,
    `@@ -${number},1 +${number},${added.length} @@`,
  ];
  const diff = [...header, `-${before}${after}`, ...added.map((one) => `+${one}`), ''].join('\n');
  return { text: text.slice(0, from) + edited + text.slice(to), diff };
}
