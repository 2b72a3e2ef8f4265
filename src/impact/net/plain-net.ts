import { isSettled } from '../../contracts/settled.ts';
import { withoutComments } from '../../languages/comments.ts';
import { isDocument, isShowcase, packageWideKind } from '../../languages/file-kinds.ts';
import { keepsOldNames } from '../../languages/mentions.ts';
import { MODULE } from '../../model/graph.ts';
import { symbolAt } from '../../search/find-symbol.ts';
import type { Edits } from '../breaks/edits.ts';
import type { Site } from '../breaks/site.ts';
import type { Reading } from '../change/reading.ts';
import { literalTraces } from './literals.ts';
import { nameTraces } from './names.ts';
import { pathTraces } from './paths.ts';
import type { Mention, Trace } from './trace.ts';

/** With more traces than this, reading every file once is cheaper than a search for each. */
const MOST_SEARCHES = 12;
const BATCH = 200;
const MOST_LINES_A_FILE = 5;
/** Longer lines are generated, or data. */
const LONGEST_LINE = 1000;

/** The longest word of a trace, which a file must have as a whole word. */
const anchorOf = ({ text }: Trace) => text.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));

/** Whether the text stands in a line as a whole, and not inside a longer name. */
function holds(line: string, text: string): boolean {
  const glue = /^\w+$/.test(text) ? /\w/ : /[\w-]/;
  for (let at = line.indexOf(text); at >= 0; at = line.indexOf(text, at + 1)) {
    const startsApart = text.startsWith('/') || !glue.test(line.charAt(at - 1));
    if (startsApart && !glue.test(line.charAt(at + text.length))) return true;
  }
  return false;
}

/** The texts, as they are after the change, of the files that may hold a trace. */
async function* textsFor(edits: Edits, traces: readonly Trace[]): AsyncGenerator<[string, string]> {
  const { snapshot, graph } = edits;
  const holders =
    traces.length > MOST_SEARCHES
      ? graph.files.map(({ path }) => path)
      : (await Promise.all(traces.map(({ text }) => snapshot.filesContaining(text)))).flat();
  const isWritten = (path: string) => !['vendored', 'minified'].includes(graph.file(path)?.status ?? 'text');
  const counts = (path: string) => isWritten(path) && !keepsOldNames(path) && packageWideKind(path) !== 'a lockfile';
  const paths = [...new Set(holders)].filter((path) => !edits.file(path) && counts(path));
  for (let start = 0; start < paths.length; start += BATCH)
    yield* await snapshot.texts(paths.slice(start, start + BATCH));
  for (const { newPath, texts } of edits.files)
    if (newPath && texts?.after && counts(newPath)) yield [newPath, texts.after];
}

/** The site of a line as it is after the change, under the innermost symbol there. */
function placeOf(edits: Edits, path: string, line: number): Site {
  const around = edits.file(path)?.comparison?.after.symbols.findLast((one) => one.line <= line && line <= one.endLine);
  const node = edits.file(path) ? undefined : symbolAt(edits.graph, path, line);
  const symbol = node === undefined ? (around?.name ?? MODULE) : edits.graph.symbol(node).name;
  return edits.siteAfter(path, symbol, line, { uses: '', why: '', misfit: false, confidence: 'guessed' });
}

/**
 * The plain net: the places, in files of any type, that still hold a distinctive name, key or path whose last
 * definition the change takes away. It leaves out comments, records of the past and the places in `known`.
 */
export async function plainNet(
  edits: Edits,
  { files, contracts = [] }: Reading,
  known: readonly Site[],
): Promise<Site[]> {
  const traces = files.flatMap((file) => {
    const defines = !edits.graph.file(file.path)?.test && !keepsOldNames(file.path) && !isShowcase(file.path);
    return [
      ...pathTraces(edits, file),
      ...(defines ? [...nameTraces(edits, file), ...literalTraces(edits, file)] : []),
    ];
  });
  if (traces.length === 0) return [];
  const byAnchor = Map.groupBy(traces, anchorOf);
  const found = new Map<Trace, (Mention & { indexed: Site })[][]>(traces.map((trace) => [trace, []]));
  for await (const [path, whole] of textsFor(edits, traces)) {
    let lines: string[] | undefined;
    for (const trace of [...new Set(whole.match(/\w+/g))].flatMap((word) => byAnchor.get(word) ?? [])) {
      const inFiles = found.get(trace);
      if (!inFiles || inFiles.length > trace.mostFiles) continue;
      const mentions = (lines ??= withoutComments(path, whole).split('\n')).flatMap((text, at) =>
        text.length <= LONGEST_LINE && holds(text, trace.text)
          ? { path, text, indexed: placeOf(edits, path, at + 1) }
          : [],
      );
      if (mentions.length > 0) inFiles.push(mentions);
    }
  }

  const told = new Set(known.map(({ file, line }) => `${file}:${line}`));
  const isNew = ({ file, line }: Site) => told.size < told.add(`${file}:${line}`).size;
  return [...found].flatMap(([trace, inFiles]) => {
    if (inFiles.length > trace.mostFiles || inFiles.flat().some((mention) => trace.isDefinedBy?.(mention))) return [];
    // What the change itself has written, its author has seen.
    const isKnown = ({ path, text }: Mention) =>
      edits.isNew(path, text.trim()) || isSettled(contracts, path, trace.text);
    // If the name lives on as something else, such as a variable of the environment, prose may mean that.
    const livesOn = inFiles.flat().some((mention) => !isDocument(mention.path) && isKnown(mention));
    return inFiles.flatMap((mentions) =>
      mentions
        .flatMap((mention) => {
          const verdict = isKnown(mention) || (livesOn && isDocument(mention.path)) ? undefined : trace.judge(mention);
          return verdict ? { ...mention.indexed, ...verdict } : [];
        })
        .filter(isNew)
        .slice(0, MOST_LINES_A_FILE),
    );
  });
}
